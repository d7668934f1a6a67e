"""One string, made ready for the detectors."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from evenhand.core.text import fold_for_patterns
from evenhand.tools.masking.protocol import Mention, Passages

_WORD = regex.compile(
    r"(?<![\p{L}\d])(?:(?:[OD]|N)'(?=\p{Lu}\p{Ll})|[ON]'(?=\p{Lu}))?\p{L}++(?:(?<=\p{L}[cC])'[hH]\p{L}*+)?"
    r"(?:-\p{L}++){0,4}+(?!\d)"
)
# A wider gap parts two columns.
_DOUBLED_SPACE = regex.compile(r"(?<! ) {2,3}(?! )")
_CONTEXT_LENGTH = 80


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Page:
    """Detectors work on `text`, free of invisible characters, odd digits and doubled spaces, and give offsets in it."""

    def __init__(self, original: str, passages: Passages = ()) -> None:
        folded = fold_for_patterns(original)
        self.folded = folded.edited((*gap.span(), " ") for gap in _DOUBLED_SPACE.finditer(folded.text))
        self.text = self.folded.text
        self._length, self._passages = len(original), passages
        self._totals: dict[str, Sequence[float]] = {}

    @cached_property
    def words(self) -> list[Word]:
        return [Word(found[0], *found.span()) for found in _WORD.finditer(self.text)]

    def before(self, at: int, length: int = _CONTEXT_LENGTH) -> str:
        return self.text[max(0, at - length) : at]

    def after(self, at: int, length: int = _CONTEXT_LENGTH) -> str:
        return self.text[at : at + length]

    def follows(self, cue: regex.Pattern[str], at: int) -> regex.Match[str] | None:
        """Matches a pattern made by `ending` against the words that lead up to an offset."""
        return cue.match(self.text, max(0, at - 2 * _CONTEXT_LENGTH), at)

    def coverage(self, mentions: Iterable[Mention]) -> bytearray:
        """For each character, whether one of these mentions holds it."""
        covered = bytearray(len(self.text))
        for mention in mentions:
            covered[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
        return covered

    def score(self, label: str, start: int, end: int) -> float:
        """The model's mean score for these characters; 0 without a model."""
        if label not in self._totals:
            self._totals[label] = _running_total(self._by_character(label))
        totals, counts = self._totals[label], self._counts
        start, end = self.folded.span(start, end)
        count = counts[end] - counts[start]
        return min(1.0, (totals[end] - totals[start]) / count) if count else 0.0

    def reaches(self, label: str, threshold: float) -> bool:
        """Whether any token scores this much. If none does, no word needs looking at."""
        return any(float(scores.max(initial=0)) >= threshold for scores in self._by_token(label))

    def _by_token(self, label: str) -> list[NDArray[np.float32]]:
        return [
            reading.token_scores.get(label, np.zeros(len(reading.token_spans), np.float32))
            for _, reading in self._passages
        ]

    def _by_character(self, label: str) -> NDArray[np.float32]:
        return np.concatenate([np.zeros(1, np.float32), *self._by_token(label)])[self._tokens]

    @cached_property
    def _tokens(self) -> NDArray[np.int64]:
        """For each character of the original, the number of its token, from 1; 0 if it has none."""
        tokens = [0] * self._length
        spans = (span for offset, reading in self._passages for span in (reading.token_spans + offset).tolist())
        for number, (start, end) in enumerate(spans, 1):
            tokens[start:end] = [number] * (end - start)
        return np.array(tokens, np.int64)

    @cached_property
    def _counts(self) -> Sequence[float]:
        return _running_total(self._tokens > 0)


def _running_total(values: NDArray[Any]) -> Sequence[float]:
    totals = np.zeros(len(values) + 1)
    np.cumsum(values, dtype=np.float64, out=totals[1:])
    return totals.data  # Its items are plain floats, which are quicker than NumPy's.


def ending(pattern: str) -> regex.Pattern[str]:
    """A cue for `Page.follows`. It is matched backwards, so its cost does not depend on what comes earlier."""
    return regex.compile(pattern, regex.REVERSE | regex.IGNORECASE)
