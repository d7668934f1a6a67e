"""Cuts token sequences into overlapping windows, and gathers windows into batches."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from evenhand.tools.encoder.tokenizer import WINDOW

OVERLAP = 32
BATCH_TOKENS = 384
"""Larger batches are slower on a processor: they outgrow its cache, and hold more padding."""
_MOST_NEW_PADDING = 12
"""Starting another batch costs about as much as encoding this many tokens."""


class Window(NamedTuple):
    """The model sees tokens `start:end`; the window answers for `own_start:own_end` of them."""

    start: int
    end: int
    own_start: int
    own_end: int


def cut(length: int) -> list[Window]:
    """Windows of equal size whose own parts tile `length` tokens, meeting mid-overlap."""
    if length <= WINDOW:
        return [Window(0, length, 0, length)]
    starts = [*range(0, length - WINDOW, WINDOW - OVERLAP), length - WINDOW]
    seams = [(a + WINDOW + b) // 2 for a, b in pairwise(starts)]
    return [
        Window(start, start + WINDOW, own_start, own_end)
        for start, own_start, own_end in zip(starts, [0, *seams], [*seams, length], strict=True)
    ]


def batches(lengths: Sequence[int], budget: int = BATCH_TOKENS) -> Iterator[list[int]]:
    """Indices grouped by length, so that each padded batch holds at most `budget` tokens."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        new_padding = len(batch) * (lengths[index] - lengths[batch[-1]]) if batch else 0
        if batch and ((len(batch) + 1) * lengths[index] > budget or new_padding > _MOST_NEW_PADDING):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
