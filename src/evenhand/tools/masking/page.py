"""One string, made ready for the detectors."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from evenhand.core.text import fold_for_patterns
from evenhand.tools.masking.protocol import Mention, Passages

_WORD = regex.compile(
    r"(?<![\p{L}\d])(?:(?:[OD]|N)'(?=\p{Lu}\p{Ll})|[ON]'(?=\p{Lu}))?\p{L}++(?:(?<=\p{L}[cC])'[hH]\p{L}*+)?"
    r"(?:-\p{L}++){0,4}+(?!\d)"
)
_CONTEXT_LENGTH = 80


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Page:
    """Detectors work on `text`, which is free of invisible characters and odd digits, and give offsets in it."""

    def __init__(self, original: str, passages: Passages = ()) -> None:
        self.folded = fold_for_patterns(original)
        self.text = self.folded.text
        self._length, self._passages = len(original), passages
        self._scores: dict[str, NDArray[np.float64]] = {}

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
        if label not in self._scores:
            self._scores[label] = self._running_total(label)
        start, end = self.folded.span(start, end)
        total, count = self._scores[label][end] - self._scores[label][start]
        return min(1.0, float(total / count)) if count else 0.0

    def _running_total(self, label: str) -> NDArray[np.float64]:
        steps = np.zeros((self._length + 1, 2))
        for offset, reading in self._passages:
            if label in reading.token_scores:
                for (start, end), score in zip(reading.token_spans.tolist(), reading.token_scores[label], strict=True):
                    steps[offset + start + 1 : offset + end + 1] = score, 1
        return steps.cumsum(axis=0)


def ending(pattern: str) -> regex.Pattern[str]:
    """A cue for `Page.follows`. It is matched backwards, so its cost does not depend on what comes earlier."""
    return regex.compile(pattern, regex.REVERSE | regex.IGNORECASE)
