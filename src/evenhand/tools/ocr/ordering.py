"""Puts lines in reading order: whichever way up the page is, and a column at a time."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import regex

from evenhand.core.picture import Line

# In line heights.
_WORD_GAP = 1.0
_BREAK = 0.8
_OTHER_DIRECTION = 0.5  # In radians.
_SENTENCE_END = regex.compile(r"[.!?…][\s»”\"')]*\Z")
_TITLE = regex.compile(r"\b(?:M|MM|Mr|Mrs|Ms|Mme|Dr|Pr|St|\p{Lu})\.\Z")


@dataclass(frozen=True)
class Row:
    """A line, in a frame where the page is level."""

    line: Line
    left: float
    right: float
    middle: float
    height: float

    @property
    def width(self) -> float:
        return self.right - self.left


Column = list[list[Row]]
"""From top to bottom, the lines that stand side by side."""


def in_columns(lines: Sequence[Line]) -> Iterator[Column]:
    """Words that run another way than most, as up the edge of a poster, come last."""
    waiting = [piece for line in lines for piece in _cut_at_gutters(line)]
    while waiting:
        direction = _main_direction(waiting)
        along = [abs(cmath.phase(_run(line) / direction)) <= _OTHER_DIRECTION for line in waiting]
        yield from _columns([_levelled(line, direction) for line, own in zip(waiting, along, strict=True) if own])
        waiting = [line for line, own in zip(waiting, along, strict=True) if not own]


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text)) and not _TITLE.search(text)


def _cut_at_gutters(line: Line) -> Iterator[Line]:
    start = 0
    for at, (before, after) in enumerate(pairwise(line.words), 1):
        if abs(complex(*after.corners[0]) - complex(*before.corners[1])) > _WORD_GAP * line.height:
            yield Line(line.words[start:at], line.confidence)
            start = at
    yield Line(line.words[start:], line.confidence)


def _run(line: Line) -> complex:
    return complex(*line.corners[1]) - complex(*line.corners[0]) or 1


def _main_direction(lines: Sequence[Line]) -> complex:
    """That of the middle line by slant, each counting for its length."""
    longest = max(map(_run, lines), key=abs)
    runs = sorted(map(_run, lines), key=lambda run: cmath.phase(run / longest))
    remaining = sum(map(abs, runs)) / 2
    for run in runs:
        remaining -= abs(run)
        if remaining <= 0:
            break
    return run / abs(run)


def _levelled(line: Line, direction: complex) -> Row:
    corners = [complex(*corner) / direction for corner in line.corners]
    xs = [corner.real for corner in corners]
    return Row(line, min(xs), max(xs), sum(corners).imag / 4, max(1.0, line.height))


def _columns(rows: Sequence[Row]) -> Iterator[Column]:
    single: Column = []
    for region in _regions(_bands(rows)):
        sides = _sides([row for band in region for row in band])
        if len(sides) == 1 or _reads_across(region, sides):
            single += region
            continue
        if single:
            yield single
            single = []
        for side in sides:
            yield from _columns(side)
    if single:
        yield single


def _bands(rows: Sequence[Row]) -> Column:
    bands: Column = []
    for row in sorted(rows, key=lambda row: row.middle):
        if bands and row.middle - bands[-1][0].middle < 0.5 * min(row.height, bands[-1][0].height):
            bands[-1].append(row)
        else:
            bands.append([row])
    return [sorted(band, key=lambda row: row.left) for band in bands]


def _regions(bands: Column) -> Iterator[Column]:
    """Runs of bands that share a gutter. A headline or a footer that crosses it starts another."""
    region: Column = []
    covered: list[tuple[float, float]] = []
    for band in bands:
        own = _spans([(row.left, row.right) for row in band])
        joint = _spans([*covered, *own])
        if region and not (len(joint) > 1 and _goes_on(region[-1], band, len(covered) > 1, len(own) > 1)):
            yield region
            region, joint = [], own
        region.append(band)
        covered = joint
    if region:
        yield region


def _goes_on(above: Sequence[Row], band: Sequence[Row], parted_above: bool, parted: bool) -> bool:
    heights = max(row.height for row in above), max(row.height for row in band)
    gap = band[0].middle - above[0].middle - sum(heights) / 2
    if parted_above and len(above) > 1 and max(heights) > 1.6 * min(heights) and gap > 0.5 * min(heights):
        return parted and heights[0] < heights[1]
    if gap < (_BREAK * min(heights) if parted_above else 0):
        return True
    # A gap right across: if a sentence stops short at it, it went on in the next column, and a new section starts.
    return parted_above and parted and (ends_sentence(above[0].line.text) or band[0].line.text[0].islower())


def _spans(spans: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    joined: list[tuple[float, float]] = []
    for left, right in sorted(spans):
        if joined and left <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(right, joined[-1][1])
        else:
            joined.append((left, right))
    return joined


def _sides(rows: Sequence[Row]) -> list[list[Row]]:
    spans = _spans([(row.left, row.right) for row in rows])
    return [[row for row in rows if left <= row.left <= right] for left, right in spans]


def _reads_across(region: Column, sides: Sequence[Sequence[Row]]) -> bool:
    """Whether these are not columns, but the words of one line, or labels and bullets beside their text."""
    if len(region) == 1:
        return True
    labels = [row.line.text.endswith(":") or len(row.line.text) <= 2 for row in sides[0]]
    gutter = min(row.left for row in sides[1]) - max(row.right for row in sides[0])
    single_words = median(len(row.line.words) for side in sides for row in side) < 2
    return 2 * sum(labels) > len(labels) or (single_words and gutter < 0.5 * sides[0][0].height)
