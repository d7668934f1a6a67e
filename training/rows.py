"""A labelled text, and the edits that keep its spans in place."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from training.labels import HARMS

Span = tuple[int, int]
Edit = tuple[int, int, str]
PASSAGE_CHARS = 300

_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|\n+")


@dataclass(frozen=True)
class Row:
    """A label missing from `labels` or `tags` is unknown, and costs the model nothing."""

    text: str
    lang: str
    source: str
    origin: str
    """The record or file that the text came from."""
    labels: dict[str, float] = field(default_factory=dict)
    tags: dict[str, list[Span]] = field(default_factory=dict)
    unsure: dict[str, list[Span]] = field(default_factory=dict)
    """Where a label of `tags` is unknown all the same. A tagged span wins over these."""
    share: float = 1.0
    """Variants of one text split its weight between them."""

    @property
    def harmful(self) -> bool:
        """Whether any harm is known to be present."""
        return any(self.labels.get(label, 0) >= 0.5 for label in HARMS)


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    """The records of a JSON-lines file, gzipped or not."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def edited(row: Row, edits: Iterable[Edit]) -> Row:
    """Replace stretches that do not overlap. A span that touches one takes in its replacement."""
    text, tags, unsure = row.text, row.tags, row.unsure
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
        tags, unsure = (_moved(spans, start, end, len(new)) for spans in (tags, unsure))
    return replace(row, text=text, tags=tags, unsure=unsure)


def _moved(spans: dict[str, list[Span]], start: int, end: int, size: int) -> dict[str, list[Span]]:
    growth = size - (end - start)

    def move(a: int, b: int) -> Span:
        return (
            a + growth if a >= end else min(a, start),
            b if b <= start else max(b, end) + growth,
        )

    return {label: [(a, b) for a, b in (move(*span) for span in found) if a < b] for label, found in spans.items()}


def passages(row: Row) -> list[Row]:
    """Whole sentences packed as the product packs them. Sentence labels are copied as they are."""
    if len(row.text) <= PASSAGE_CHARS:
        return [row]
    cuts, last = [0], 0
    for end in [*(found.end() for found in _SENTENCE_END.finditer(row.text)), len(row.text)]:
        if end - cuts[-1] > PASSAGE_CHARS and last > cuts[-1]:
            cuts.append(last)
        last = end
    size = len(row.text)
    return [
        edited(row, [(0, start, ""), (end, size, "")])
        for start, end in zip(cuts, [*cuts[1:], size], strict=True)
        if row.text[start:end].strip()
    ]
