"""Draws rows, gives some of them harmless neighbours, and packs them into lines of equal length."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.bundle import Table
from training.labels import HARMS, SENTENCE_LABELS
from training.recipe import Recipe
from training.sources import SOURCES

LINE = 128
"""The encoder's window with its start and end tokens."""
START, END = 0, 2

Indices = NDArray[np.int64]


class Batch(NamedTuple):
    """Token arrays have one row for each line; the others, one for each passage."""

    ids: Indices
    positions: Indices
    passage: Indices
    """Which passage a token is in. Padding is in one more, past the last."""
    tagged: Indices
    known: Indices
    labels: NDArray[np.float32]
    doubt: NDArray[np.float32]


def joined_labels(labels: NDArray[np.float32]) -> NDArray[np.float32]:
    """Along the first axis: present if any part has it, absent only if every part is known not to."""
    highest = np.fmax.reduce(labels, axis=0)
    return np.where((highest >= 0.5) | ~np.isnan(labels).any(axis=0), highest, np.nan)


class Batcher:
    """The batch of a step depends on the seed and the step alone, so a resumed run is the same run."""

    def __init__(self, table: Table, recipe: Recipe) -> None:
        self._table, self._recipe = table, recipe
        self._lengths = table.lengths.astype(np.int64)
        self._starts = np.cumsum(self._lengths) - self._lengths
        self._labels = table.labels.astype(np.float32)
        names, source = np.unique(table.source, return_inverse=True)
        sources = [SOURCES[name] for name in names]
        boost = [recipe.own if s.role == "own" else 1.0 for s in sources]
        draws = (np.array([s.draws for s in sources]) * boost)[source] * table.share
        draws[table.source == "translated_fr"] *= recipe.translated
        draws[self._lengths > recipe.longest - 2] = 0
        self._cumulative = np.cumsum(draws) / draws.sum()
        self._doubt = np.array([s.doubt * recipe.doubt for s in sources], np.float32)[source]
        self._rows_a_batch = max(1, round(recipe.batch_tokens / (np.average(self._lengths, weights=draws) + 2)))

        harms = self._labels[:, [SENTENCE_LABELS.index(label) for label in HARMS]]
        calm = (np.fmax.reduce(harms, axis=1) == 0) & (self._lengths < LINE // 2)
        ordinary = calm & np.array([bool(s.role) for s in sources])[source]
        lang = np.unique(table.lang, return_inverse=True)[1]
        self._kin = source * (lang.max() + 1) + lang
        self._neighbours = {}
        for kin in np.unique(self._kin):
            same = self._kin == kin
            pools = [np.flatnonzero(calm & same), np.flatnonzero(ordinary & (lang == lang[same][0]))]
            self._neighbours[kin] = [pool for pool in pools if len(pool)]

    def draw(self, step: int) -> Batch:
        """The training batch of one step."""
        chance = np.random.default_rng([self._recipe.seed, step])
        count = round(self._rows_a_batch / (1 + self._recipe.joined))
        rows = np.searchsorted(self._cumulative, chance.random(count)).clip(max=len(self._lengths) - 1)
        passages = []
        for row, (join, *draws) in zip(rows.tolist(), chance.random((count, 8)).tolist(), strict=True):
            parts, room = [row], self._recipe.longest - 2 - self._lengths[row]
            pools = self._neighbours[self._kin[row]]
            for extra in range((1 + (draws[6] < 0.3)) if pools and join < self._recipe.joined else 0):
                which, where, side = draws[3 * extra : 3 * extra + 3]
                pool = pools[int(which * len(pools))]
                neighbour = pool[int(where * len(pool))]
                if self._lengths[neighbour] <= room:
                    room -= self._lengths[neighbour]
                    parts.insert(0 if side < 0.5 else len(parts), neighbour)
            passages.append(parts)
        return self._pack(passages, self._doubt[rows], self._recipe.longest)

    def in_order(self) -> Iterator[Batch]:
        """Every row once, alone in its passage."""
        for start in range(0, len(self._lengths), self._rows_a_batch):
            rows = range(start, min(start + self._rows_a_batch, len(self._lengths)))
            yield self._pack([[row] for row in rows], self._doubt[rows], LINE)

    def _pack(self, passages: Sequence[list[int]], doubt: NDArray[np.float32], line: int) -> Batch:
        owner = np.repeat(np.arange(len(passages)), [len(parts) for parts in passages])
        rows = np.array([row for parts in passages for row in parts])
        lengths = self._lengths[rows]
        sizes = np.bincount(owner, lengths).astype(np.int64) + 2
        offsets, lines = _best_fit(sizes.tolist(), line)
        ids, positions, tagged, known = np.zeros((4, lines * line), np.int64)
        passage = np.full(lines * line, len(passages))
        whole = _ranges(offsets, sizes)
        passage[whole] = np.repeat(np.arange(len(passages)), sizes)
        positions[whole] = whole - np.repeat(offsets, sizes)
        inner, stored = _ranges(offsets + 1, sizes - 2), _ranges(self._starts[rows], lengths)
        ids[offsets], ids[offsets + sizes - 1], ids[inner] = START, END, self._table.ids[stored]
        tagged[inner], known[inner] = self._table.tagged[stored], self._table.known[stored]
        # Repeating a part changes no joined label, so every passage is filled out to three.
        labels = joined_labels(self._labels[np.array([(parts * 3)[:3] for parts in passages]).T])
        lined = [array.reshape(lines, line) for array in (ids, positions, passage, tagged, known)]
        return Batch._make([*lined, labels, doubt])


def _best_fit(sizes: list[int], line: int) -> tuple[Indices, int]:
    """Where each passage starts, counting along the lines, and how many lines they take."""
    offsets, lines = [0] * len(sizes), 0
    gaps: list[tuple[int, int]] = []
    for at in sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True):
        found = bisect_left(gaps, (sizes[at], 0))
        if found < len(gaps):
            room, offsets[at] = gaps.pop(found)
        else:
            room, offsets[at], lines = line, lines * line, lines + 1
        insort(gaps, (room - sizes[at], offsets[at] + sizes[at]))
    return np.array(offsets), lines


def _ranges(starts: Indices, lengths: Indices) -> Indices:
    return np.arange(int(lengths.sum())) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
