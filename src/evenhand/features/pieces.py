"""A document as a language model gets it: in pieces of bounded length, in which its quotations are then located."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from evenhand.core.document import Document, Excerpt, FieldName
from evenhand.core.spans import Locator
from evenhand.features.shape import Run

Place = tuple[FieldName, int, int]

# With the prompt and a rewrite of it, a piece fits the 4,096 tokens that a local model is often given.
PIECE_LENGTH = 4000
_BREAKS = [re.compile(pattern) for pattern in (r"\n\s*\n", r"\n", r"[.!?]\s", r"\s")]
_QUOTATION_MARKS = " \t\n\u00a0\u202f\"'«»“”‘’….*"


@dataclass(frozen=True)
class Piece:
    """At most one stretch of the title and one of the text."""

    excerpts: tuple[Excerpt, ...]

    @property
    def data(self) -> dict[str, str]:
        return {excerpt.field: excerpt.text for excerpt in self.excerpts}

    def holds(self, field: FieldName, at: int) -> bool:
        return any(excerpt.field == field and excerpt.start <= at < excerpt.end for excerpt in self.excerpts)

    def occurrences(self, quotation: str, *, as_given: bool = False) -> list[Place]:
        """Unless `as_given`, a quotation that is not found is tried without the marks that a model puts around it."""
        for wanted in dict.fromkeys([quotation, quotation if as_given else quotation.strip(_QUOTATION_MARKS)]):
            places = [
                (excerpt.field, excerpt.start + start, excerpt.start + end)
                for excerpt, locator in zip(self.excerpts, self._locators, strict=True)
                for start, end in locator.locate(wanted)
            ]
            if places:
                return places
        return []

    @cached_property
    def _locators(self) -> list[Locator]:
        return [Locator(excerpt.text) for excerpt in self.excerpts]


class Quotations:
    """Locates one reply's quotations. Words that are quoted twice mean two occurrences."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self._used: Counter[Place] = Counter()
        self.lost = 0

    def place(self, quotation: str) -> Place | None:
        places = self.piece.occurrences(quotation)
        if not places:
            self.lost += 1
            return None
        place = min(places, key=self._used.__getitem__)
        self._used[place] += 1
        return place


def pieces_of(run: Run, document: Document) -> list[Piece]:
    excerpts = [excerpt for field, text in document.fields.items() for excerpt in _cut(run, field, text)]
    if len(excerpts) > 1 and (excerpts[0].field, excerpts[1].field) == ("title", "text"):
        return [Piece(tuple(excerpts[:2])), *(Piece((excerpt,)) for excerpt in excerpts[2:])]
    return [Piece((excerpt,)) for excerpt in excerpts]


def _cut(run: Run, field: FieldName, text: str) -> Iterator[Excerpt]:
    edges = [0]
    if len(text) > PIECE_LENGTH:
        personal = _personal_data(run, text)
        while len(text) - edges[-1] > PIECE_LENGTH:
            edge = _last_break(text, edges[-1] + PIECE_LENGTH // 2, edges[-1] + PIECE_LENGTH)
            edges.append(personal.get(edge, edge))
    for start, end in pairwise([*edges, len(text)]):
        if words := text[start:end].strip():
            yield Excerpt(field, text.index(words, start), words)


def _last_break(text: str, earliest: int, latest: int) -> int:
    for pattern in _BREAKS:
        if found := [gap.end() for gap in pattern.finditer(text, earliest, latest)]:
            return found[-1]
    return latest


def _personal_data(run: Run, text: str) -> dict[int, int]:
    """From each offset inside a name or number to its end: half of one would not be recognised, and so not masked."""
    try:
        (detection,) = run.tools.masking.find([[text]])
    except Exception:  # The client then finds masking unavailable too, and sends nothing.
        return {}
    return {at: mention.end for mention in detection.mentions[0] for at in range(mention.start + 1, mention.end)}
