"""Words in a picture, and where they stand. Coordinates are pixels of the upright picture, from its top left."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from pydantic import BaseModel, ConfigDict

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]
"""Top left, top right, bottom right and bottom left, as the words are read."""


class Box(BaseModel):
    """The upright rectangle around some words. `corners` follow their slant."""

    model_config = ConfigDict(frozen=True)

    x: int
    y: int
    width: int
    height: int
    corners: tuple[tuple[int, int], ...]

    @classmethod
    def around(cls, corners: Sequence[Point], size: tuple[int, int]) -> Self:
        xs, ys = ([min(max(round(point[axis]), 0), size[axis]) for point in corners] for axis in (0, 1))
        rounded = tuple(zip(xs, ys, strict=True))
        return cls(x=min(xs), y=min(ys), width=max(xs) - min(xs), height=max(ys) - min(ys), corners=rounded)


def rectangle(left: float, top: float, right: float, bottom: float) -> Corners:
    return (left, top), (right, top), (right, bottom), (left, bottom)


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    corners: Corners


@dataclass(frozen=True, slots=True)
class Line:
    """At least one word, on one baseline."""

    words: Sequence[Word]
    confidence: float = 1.0

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def corners(self) -> Corners:
        first, last = self.words[0].corners, self.words[-1].corners
        return first[0], last[1], last[2], first[3]

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


@dataclass(frozen=True, slots=True)
class PlacedWord:
    start: int
    end: int
    line: int
    corners: Corners


@dataclass(frozen=True)
class Transcript:
    """A picture's words as one text, in reading order."""

    size: tuple[int, int]
    text: str = ""
    words: Sequence[PlacedWord] = ()
    doubtful: Sequence[Line] = ()
    """Lines that may be misread. Those that are little better than a guess are not in `text`."""

    def boxes(self, start: int, end: int) -> tuple[Box, ...]:
        """One for each line that `text[start:end]` touches, around whole words."""
        first = bisect_right(self.words, start, key=lambda word: word.end)
        last = bisect_left(self.words, end, key=lambda word: word.start)
        runs = (list(run) for _, run in groupby(self.words[first:last], key=lambda word: word.line))
        spans = ((run[0].corners, run[-1].corners) for run in runs)
        return tuple(Box.around((left[0], right[1], right[2], left[3]), self.size) for left, right in spans)

    @property
    def whole_picture(self) -> tuple[Box, ...]:
        return (Box.around(rectangle(0, 0, *self.size), self.size),)
