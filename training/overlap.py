"""Keeps near-duplicates of scoring rows out of training and calibration."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from training.cues import words
from training.rows import Row, passages, read_records

SIMILARITY = 0.75
"""The share of their words that two texts have in common, from which they are near-duplicates."""

_SCORED = ("abuse/*.jsonl*", "civic/names_*.jsonl*", "civic/proposals_*.jsonl*", "cases/*.jsonl*")


def scoring_texts(data: Path) -> Iterator[str]:
    """Every test row and case that the encoder is scored on, whole and passage by passage."""
    for path in sorted(path for pattern in _SCORED for path in data.glob(pattern)):
        for record in read_records(path):
            if record.get("split") == "test" or path.parent.name == "cases":
                for text in filter(None, map(record.get, ("text", "title", "body"))):
                    yield from {text, *(part.text for part in passages(Row(text, "", "", "")))}


class NearDuplicates:
    """An exact search by Jaccard similarity: two similar texts must share one of their rarest words."""

    def __init__(self, texts: Iterable[str]) -> None:
        bags = {frozenset(words(text)) for text in texts}
        self._counts = Counter(word for bag in bags for word in bag)
        self._by_word: dict[str, list[tuple[int, frozenset[str]]]] = defaultdict(list)
        for bag in bags:
            for word in self._rarest(bag):
                self._by_word[word].append((len(bag), bag))

    def __contains__(self, text: str) -> bool:
        bag = frozenset(words(text))
        size = len(bag)
        least, most = size * SIMILARITY, size / SIMILARITY
        for word in self._rarest(bag):
            for other_size, other in self._by_word.get(word, ()):
                if least <= other_size <= most:
                    shared = len(bag & other)
                    if shared >= SIMILARITY * (size + other_size - shared):
                        return True
        return False

    def _rarest(self, bag: frozenset[str]) -> list[str]:
        ordered = sorted(sorted(bag), key=self._counts.__getitem__)
        return ordered[: len(bag) - math.ceil(SIMILARITY * len(bag)) + 1]
