"""A classifier fitted on the spot to a few examples of each class."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from evenhand.core.text import fold

# Chosen on our own labelled contributions, which are not among any charter's examples.
_SHARPNESS = 1.5
_WORDS_WEIGHT = 0.5
_RIDGE = 0.3
_STEM = re.compile(r"\b[a-z]{4,6}")


class ExampleClassifier:
    """Kernel ridge regression on meaning and on shared word stems, which catch the local words that the encoder misses.

    It works from one description a class, and gets better with each example.
    """

    def __init__(self, texts: Sequence[str], embeddings: NDArray[np.float32], classes: Sequence[int]) -> None:
        self._embeddings = embeddings
        stems = [_stems(text) for text in texts]
        counts = Counter(stem for own in stems for stem in own)
        self._rarity = {stem: math.log((1 + len(texts)) / count) for stem, count in counts.items()}
        holders: dict[str, dict[int, float]] = {stem: {} for stem in counts}
        for number, own in enumerate(stems):
            for stem, weight in self._weighted(own).items():
                holders[stem][number] = weight
        columns = {stem: (np.array([*held]), np.array([*held.values()])) for stem, held in holders.items()}
        kernel = self._nearness(embeddings.T)
        for numbers, weights in columns.values():
            kernel[numbers[:, None], numbers] += _WORDS_WEIGHT * weights[:, None] * weights
        sizes = np.bincount(classes)
        targets = np.eye(len(sizes))[list(classes)] - 1 / len(sizes)
        # A class with few examples counts each of them for more.
        ridge = np.diag(_RIDGE * sizes[list(classes)] / sizes.mean())
        self._by_example = np.linalg.solve(kernel + ridge, targets)
        self._by_stem = {
            stem: _WORDS_WEIGHT * weights @ self._by_example[numbers] for stem, (numbers, weights) in columns.items()
        }

    def margins(self, text: str, embedding: NDArray[np.float32]) -> NDArray[np.float64]:
        """One for each class. They add up to zero."""
        stems = self._weighted(_stems(text))
        by_words = np.dot([*stems.values()], [self._by_stem[stem] for stem in stems])
        return np.asarray(self._nearness(embedding) @ self._by_example + by_words)

    def _nearness(self, embedding: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.exp(_SHARPNESS * (self._embeddings @ embedding - 1))

    def _weighted(self, stems: list[str]) -> dict[str, float]:
        known = {stem: self._rarity[stem] for stem in stems if stem in self._rarity}
        length = math.hypot(*known.values())
        return {stem: rarity / length for stem, rarity in known.items()}


def _stems(text: str) -> list[str]:
    return sorted(set(_STEM.findall(fold(text).text)))
