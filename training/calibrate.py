"""The last stage: calibration, thresholds, dev report, fairness audit and model card."""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path

import numpy as np

from evenhand.core.settings import Settings
from evenhand.tools.encoder.adapters import DESCRIPTION_FILE
from evenhand.tools.encoder.local import LocalEncoder
from training import report
from training.audit import audit
from training.card import model_card
from training.dev import Dev
from training.thresholds import UNTUNED, Tuning, tune


def calibrate(prepared: Path, output: Path, *, quick: bool = False) -> None:
    """Complete the adapter in `output`. `quick` trusts the fit's logits, and writes no audit and no card."""
    with tempfile.TemporaryDirectory() as cache:
        settings = Settings(adapter_dir=output, cache_dir=Path(cache), model_dir=None)
        if quick:
            dev = Dev.from_fit(prepared, output)
        else:
            _describe(output, UNTUNED)
            dev = Dev.from_encoder(prepared, LocalEncoder.load(settings))
        tuning = tune(dev)
        _describe(output, tuning)
        figures = {
            "heads": report.heads_table(dev, tuning),
            "tokens": report.tokens_table(dev, tuning),
            "cosine": f"{np.load(output / 'dev_logits.npz')['cosine'].astype(float).mean():.3f}",
        }
        sections = [
            f"# Dev figures, {'in floating point' if quick else 'in int8'}",
            figures["heads"],
            f"Mean cosine to the base's embedding: {figures['cosine']}",
            figures["tokens"],
            report.sources_table(dev, tuning),
        ]
        (output / "dev_report.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")
        (output / "dev_errors.tsv").write_text(report.errors(dev, tuning), encoding="utf-8")
        if not quick:
            encoder = LocalEncoder.load(settings)
            card = model_card(prepared, output, version=encoder.version, audit=audit(encoder), **figures)
            (output / "MODEL_CARD.md").write_text(card, encoding="utf-8")
    print(figures["heads"])


def _describe(output: Path, tuning: Tuning) -> None:
    (output / DESCRIPTION_FILE).write_text(json.dumps(asdict(tuning), indent=1) + "\n", encoding="utf-8")
