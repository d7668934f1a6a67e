"""The labelled texts that the risk heads learn from, and the dev rows that are kept from them."""

import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evenhand.features.risk.catalogue import load_catalogue
from evenhand.features.risk.tiering import NONE
from training.examples import load_examples
from training.rows import read_records

FOLDER = Path(__file__).with_name("data")

_DEV_ONE_IN = 5
_EVERYDAY_TEXTS = 500
_TECHNICAL = re.compile(r"algorith|logiciel|software|automat|\b(?:AI|IA|app|appli|robot|system|système|cam[eé]ra)s?\b")


@dataclass(frozen=True)
class Example:
    """A label that is None is unknown, and the head of that name does not learn from the text."""

    text: str
    source: str
    dev: bool = False
    title: str = ""
    subdomains: tuple[str, ...] | None = None
    """Likeliest first."""
    provision: str | None = None
    traits: frozenset[str] | None = None
    system: bool | None = True
    weight: float = 1.0


def own_examples() -> Iterator[Example]:
    for path in sorted(FOLDER.glob("deployments_*.txt")):
        for line in _lines(path):
            provision, subdomains, traits, text = (part.strip() for part in line.split("|"))
            labels = {"subdomains": tuple(subdomains.split()), "traits": frozenset(traits.split())}
            yield Example(text, "deployments", _is_dev(text), provision=provision, weight=2.0, **labels)
    for text in _lines(FOLDER / "no_system.txt"):
        yield Example(text, "no_system", _is_dev(text), system=False, weight=3.0)
    for risk in load_catalogue().risks:
        yield Example(risk.text("en"), "catalogue", subdomains=(risk.subdomain,), system=None, weight=0.3)
    # The encoder's examples are adverts, letters and comments: what people might paste here by mistake.
    everyday = sorted({row.text for _, row in load_examples() if not _TECHNICAL.search(row.text)})
    for text in random.Random(0).sample(everyday, _EVERYDAY_TEXTS):
        yield Example(text, "everyday", _is_dev(text), system=False)


def public_examples(folder: Path) -> Iterator[Example]:
    """The `train` and `dev` rows of the incidents and of the AI Act examples. No `test` row is used."""
    for row in _rows(folder / "incidents.jsonl.gz"):
        dev, labels = row["split"] == "dev", (row["subdomain"],)
        yield Example(row["text"], "incidents", dev, row["title"], subdomains=labels)
    for row in _rows(folder / "eu_tiers.jsonl.gz"):
        if row["labelled_by"] == "people":
            point = re.search(r"point (\d)(?:\((\w)\))?", row["basis"] or "")
            provision = _annex_point(point, row["text"]) if row["tier"] == "high" else NONE
            yield Example(row["text"], "commission", row["split"] == "dev", provision=provision, weight=2.0)
        elif row["split"] == "train":
            yield Example(row["text"], "scenarios")


def _annex_point(point: re.Match[str] | None, text: str) -> str | None:
    if point is None:
        return None
    if point[1] == "5" and not point[2]:  # The source does not say which letter of point 5.
        return "III.5d" if "emergenc" in text else "III.5c" if "insur" in text else "III.5b"
    return f"III.{point[1]}{point[2] or ''}"


def _rows(path: Path) -> Iterator[dict]:
    return (row for row in read_records(path) if row["split"] in ("train", "dev"))


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]


def _is_dev(text: str) -> bool:
    return zlib.crc32(text.encode()) % _DEV_ONE_IN == 0
