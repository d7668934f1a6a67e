"""Compiled patterns over words.

Matching carries a set of positions from one part to the next and no part repeats, so it cannot backtrack.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar

from evenhand.tools.rules.words import Keys

Owner = TypeVar("Owner")


class Part(Protocol):
    @property
    def first(self) -> Keys | None:
        """The keys that a match must begin with; None when it may begin with anything or be empty."""

    @property
    def needed(self) -> Keys | None:
        """Keys of which every match holds one, chosen to be rare; None when there are none."""

    def ends(self, words: Sequence[Keys], at: int) -> Iterable[int]:
        """Where a match that starts at `at` can end."""


@dataclass(frozen=True)
class OneOf:
    """One word."""

    first: Keys

    @property
    def needed(self) -> Keys:
        return self.first

    def ends(self, words: Sequence[Keys], at: int) -> Iterable[int]:
        return (at + 1,) if at < len(words) and not self.first.isdisjoint(words[at]) else ()


@dataclass(frozen=True)
class Gap:
    least: int
    most: int
    first = needed = None

    def ends(self, words: Sequence[Keys], at: int) -> Iterable[int]:
        return range(at + self.least, min(at + self.most, len(words)) + 1)


@dataclass(frozen=True)
class Edge:
    """The start or the end of the sentence."""

    is_start: bool
    first = needed = None

    def ends(self, words: Sequence[Keys], at: int) -> Iterable[int]:
        return (at,) if at == (0 if self.is_start else len(words)) else ()


@dataclass(frozen=True)
class Series:
    parts: tuple[Part, ...]

    @property
    def first(self) -> Keys | None:
        return self.parts[0].first if self.parts else None

    @cached_property
    def needed(self) -> Keys | None:
        return min(filter(None, (part.needed for part in self.parts)), key=_commonness, default=None)

    def ends(self, words: Sequence[Keys], at: int) -> Iterable[int]:
        positions = {at}
        for part in self.parts:
            positions = {end for position in positions for end in part.ends(words, position)}
            if not positions:
                break
        return positions


@dataclass(frozen=True)
class Choice:
    options: tuple[Part, ...]

    @cached_property
    def first(self) -> Keys | None:
        return _union([option.first for option in self.options])

    @cached_property
    def needed(self) -> Keys | None:
        return _union([option.needed for option in self.options])

    @cached_property
    def _by_first(self) -> dict[str | None, list[Part]]:
        index: dict[str | None, list[Part]] = defaultdict(list)
        for option in self.options:
            for key in option.first or [None]:
                index[key].append(option)
        return dict(index)

    def ends(self, words: Sequence[Keys], at: int) -> Iterable[int]:
        keys = (None, *words[at]) if at < len(words) else (None,)
        return {end for key in keys for option in self._by_first.get(key, ()) for end in option.ends(words, at)}


def _union(sets: list[Keys | None]) -> Keys | None:
    return None if None in sets else frozenset().union(*filter(None, sets))


def _commonness(keys: Keys) -> float:
    # Short words are frequent words.
    return sum(3.0 ** -len(key) for key in keys)


class Match(NamedTuple):
    """Word positions: the flagged words are `[start, end)`, and the whole match `[first, last)`."""

    start: int
    end: int
    first: int
    last: int


@dataclass(frozen=True)
class Pattern:
    before: Series
    flagged: Series
    after: Series

    @cached_property
    def whole(self) -> Series:
        return Series((*self.before.parts, *self.flagged.parts, *self.after.parts))

    @cached_property
    def _needs(self) -> list[Keys]:
        return [part.needed for part in self.whole.parts if part.needed]

    def matches(self, words: Sequence[Keys], keys: Keys) -> Iterator[Match]:
        """The longest match for each start of the flagged words. `keys` are all those of the words."""
        if any(map(keys.isdisjoint, self._needs)):
            return
        opening = self.whole.first
        for first, word in enumerate(words):
            if opening is not None and opening.isdisjoint(word):
                continue
            for start in self.before.ends(words, first):
                for end in sorted(self.flagged.ends(words, start), reverse=True):
                    if end > start and (lasts := list(self.after.ends(words, end))):
                        yield Match(start, end, first, max(lasts))
                        break


class PatternIndex(Generic[Owner]):
    """Many patterns, of which a sentence only meets those whose rarest word it holds."""

    def __init__(self, patterns: Iterable[tuple[Owner, Pattern]]) -> None:
        self._patterns = list(patterns)
        self._by_key: dict[str | None, list[int]] = {}
        for number, (_, pattern) in enumerate(self._patterns):
            for key in pattern.whole.needed or [None]:
                self._by_key.setdefault(key, []).append(number)

    def matches(self, words: Sequence[Keys], keys: Keys) -> Iterator[tuple[Owner, Match]]:
        for number in sorted({number for key in self._by_key.keys() & {None, *keys} for number in self._by_key[key]}):
            owner, pattern = self._patterns[number]
            for match in pattern.matches(words, keys):
                yield owner, match
