"""Sorts documents into any charter's categories, from their descriptions and examples."""

from dataclasses import dataclass

import numpy as np

from evenhand.core.labels import quoted
from evenhand.core.text import fold
from evenhand.features.examples import ExampleClassifier
from evenhand.features.reading import ReadDocument
from evenhand.features.references import fitted_to_charter, reference_embeddings
from evenhand.features.shape import Run

# Calibrated on our own labelled contributions.
_SOFTMAX_SCALE = 9.0
# An author's choice stands unless ours is this likely and theirs this unlikely.
_SURE, _UNLIKELY = 0.85, 0.02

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


def _fit(run: Run) -> ExampleClassifier:
    labelled = [
        (text, number)
        for number, (name, category) in enumerate(run.charter.categories.items())
        for text in (f"{name.replace('-', ' ').replace('_', ' ')}: {category.description}", *category.examples)
    ]
    texts, classes = zip(*labelled, strict=True)
    return ExampleClassifier(texts, reference_embeddings(run, texts), classes)


def _chances(run: Run, read: ReadDocument) -> dict[str, float]:
    odds = np.exp(_SOFTMAX_SCALE * fitted_to_charter(run, _fit).margins(read.document.whole, read.embedding))
    return dict(zip(run.charter.categories, (odds / odds.sum()).tolist(), strict=True))


def given_category(read: ReadDocument) -> str | None:
    return (read.document.category or "").strip() or None


def category_named(run: Run, name: str | None) -> str | None:
    """The charter's spelling of a name, whatever its case, accents and punctuation."""
    return next((own for own in run.charter.categories if name and _bare(own) == _bare(name)), None)


def choose_category(run: Run, read: ReadDocument) -> Choice:
    """Without the encoder, or without categories, the author's choice stands."""
    given = given_category(read)
    if not (read.passages and run.charter.categories):
        return Choice(given)
    chances = _chances(run, read)
    ours = max(chances, key=chances.__getitem__)
    theirs = category_named(run, given)
    if theirs is None:
        case = "unknown" if given else "chosen"
    else:
        case = "changed" if _is_surely_wrong(theirs, chances) else "kept"
    category = theirs if theirs and case == "kept" else ours
    reason = _REASONS[case][read.language]
    return Choice(
        category,
        given if case in ("changed", "unknown") else None,
        round(chances[category], 4),
        reason.format(ours=quoted(ours, read.language), theirs=quoted(given or "", read.language)),
    )


def _is_surely_wrong(theirs: str, chances: dict[str, float]) -> bool:
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    # A text often has two subjects, and the author may prefer the second.
    second_subject = len(ranked) > 2 and theirs == ranked[1]
    return chances[ranked[0]] >= _SURE and chances[theirs] < _UNLIKELY and not second_subject


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name).text))
