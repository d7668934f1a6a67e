"""Fills in the model card."""

import json
from pathlib import Path
from string import Template

from safetensors import safe_open

from evenhand.tools.encoder import base
from evenhand.tools.encoder.adapters import WEIGHTS_FILE
from training.report import table
from training.sources import SOURCES


def model_card(prepared: Path, output: Path, **figures: str) -> str:
    """The card, with the credit and licence of every source that gave a row."""
    counts = json.loads((prepared / "counts.json").read_text(encoding="utf-8"))
    used = {name: source for name, source in SOURCES.items() if name in counts["rows"]}
    with safe_open(output / WEIGHTS_FILE, "numpy") as weights:
        recipe = json.loads(weights.metadata()["recipe"])
    unlicensed = [name for name, s in used.items() if "none stated" in s.licence.lower() or "not seen" in s.licence]
    return Template((Path(__file__).parent / "card_template.md").read_text(encoding="utf-8")).substitute(
        figures,
        base=base.REPOSITORY,
        revision=base.REVISION,
        recipe=", ".join(f"`{name}={value}`" for name, value in recipe.items()),
        dropped=f"{sum(counts['near_duplicates'].values()):,}",
        sources=table(
            ["Source", "Rows", "Credit", "Licence"],
            [[name, f"{counts['rows'][name]:,}", source.credit, source.licence] for name, source in used.items()],
        ),
        unlicensed=", ".join(unlicensed) or "none",
    )
