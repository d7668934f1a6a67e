"""Sorts documents into any charter's categories, from their descriptions and examples."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evenhand.core.labels import quoted
from evenhand.core.text import fold
from evenhand.features.reading import ReadDocument
from evenhand.features.references import fitted_to_charter, reference_embeddings
from evenhand.features.shape import Run

# Chosen on our own labelled contributions, which are not among the charter's examples.
_KERNEL_SHARPNESS = 1.5
_RIDGE = 0.3
_SOFTMAX_SCALE = 7.0
# An author's choice stands unless ours is this likely and theirs this unlikely.
_SURE, _UNLIKELY = 0.8, 0.05

_REASONS = {
    "chosen": {"en": "The closest category is {ours}.", "fr": "La catégorie la plus proche est {ours}."},
    "kept": {"en": "The author's category, {theirs}, is kept.", "fr": "La catégorie choisie, {theirs}, est conservée."},
    "changed": {
        "en": "The text is about {ours} rather than {theirs}.",
        "fr": "Le texte relève de {ours} plutôt que de {theirs}.",
    },
    "unknown": {
        "en": "The charter has no category {theirs}; the closest is {ours}.",
        "fr": "La charte n'a pas de catégorie {theirs}\u00a0; la plus proche est {ours}.",
    },
}


@dataclass(frozen=True)
class Choice:
    category: str | None
    original_category: str | None = None
    confidence: float = 0.0
    reasoning: str = ""


class _KernelRidge:
    """Works from one description a category, and gets better with each example."""

    def __init__(self, run: Run) -> None:
        texts = {
            name: [f"{name.replace('-', ' ').replace('_', ' ')}: {category.description}", *category.examples]
            for name, category in run.charter.categories.items()
        }
        self._names = list(texts)
        self._examples = reference_embeddings(run, [text for own in texts.values() for text in own])
        counts = np.array([len(own) for own in texts.values()])
        targets = np.repeat(np.eye(len(counts)), counts, axis=0) - 1 / len(counts)
        # A category with few examples counts each of them for more.
        ridge = np.diag(_RIDGE * np.repeat(counts / counts.mean(), counts))
        self._weights = np.linalg.solve(self._kernel(self._examples) + ridge, targets).astype(np.float32)

    def chances(self, embedding: NDArray[np.float32]) -> dict[str, float]:
        odds = np.exp(_SOFTMAX_SCALE * (self._kernel(embedding) @ self._weights))
        return dict(zip(self._names, (odds / odds.sum()).tolist(), strict=True))

    def _kernel(self, embeddings: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.exp(_KERNEL_SHARPNESS * (embeddings @ self._examples.T - 1))


def choose_category(run: Run, read: ReadDocument) -> Choice:
    """Without the encoder, or without categories, the author's choice stands."""
    given = (read.document.category or "").strip() or None
    if not (read.passages and run.charter.categories):
        return Choice(given)
    chances = fitted_to_charter(run, _KernelRidge).chances(read.embedding)
    ours = max(chances, key=chances.__getitem__)
    theirs = next((name for name in chances if given and _bare(name) == _bare(given)), None)
    if theirs is None:
        case = "unknown" if given else "chosen"
    else:
        case = "changed" if chances[ours] >= _SURE and chances[theirs] < _UNLIKELY else "kept"
    category = theirs if theirs and case == "kept" else ours
    reason = _REASONS[case][read.language]
    return Choice(
        category,
        given if case in ("changed", "unknown") else None,
        round(chances[category], 4),
        reason.format(ours=quoted(ours, read.language), theirs=quoted(given or "", read.language)),
    )


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name).text))
