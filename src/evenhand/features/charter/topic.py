"""Judges whether a contribution bears on the charter's subject."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evenhand.core.finding import Finding
from evenhand.features.charter.wording import MODEL_FINDINGS
from evenhand.features.evidence import threshold
from evenhand.features.reading import ReadDocument
from evenhand.features.references import fitted_to_charter, reference_embeddings
from evenhand.features.shape import Run
from evenhand.tools.encoder.protocol import Threshold

_NEIGHBOURS = 3
# A background post this close to the charter is on its subject: football chat, for a football club.
_SAME_SUBJECT = 0.5
_MARGIN, _STEEPNESS = 0.05, 20.0
_PACKAGED = Threshold(review=0.5, reject=1.0)


class _Subject:
    """A text is off topic when it is nearer to posts on all sorts of other things than to what the charter covers."""

    def __init__(self, run: Run) -> None:
        charter = run.charter
        own = [charter.subject, charter.community, *charter.subject_examples]
        own += [text for category in charter.categories.values() for text in (category.description, *category.examples)]
        lines = Path(__file__).with_name("background.txt").read_text(encoding="utf-8").splitlines()
        self._own = reference_embeddings(run, own)
        background = reference_embeddings(run, [line for line in lines if line and not line.startswith("#")])
        self._background = background[_nearness(self._own, background) < _SAME_SUBJECT]

    def strayness(self, embedding: NDArray[np.float32]) -> float:
        if not len(self._background):
            return 0.0
        margin = float(_nearness(self._background, embedding) - _nearness(self._own, embedding))
        return 1 / (1 + math.exp(_STEEPNESS * (_MARGIN - margin)))


def _nearness(references: NDArray[np.float32], embeddings: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(np.sort(embeddings @ references.T)[..., -_NEIGHBOURS:].mean(axis=-1))


def check_topic(run: Run, read: ReadDocument) -> tuple[float, list[Finding]]:
    """How far off topic a document is, and the finding that says so. It is never grave enough to reject."""
    score = round(fitted_to_charter(run, _Subject).strayness(read.embedding), 4)
    if score < threshold(run, "off_topic", _PACKAGED).review:
        return score, []
    explanation, advice = MODEL_FINDINGS["off_topic"][read.language]
    last = read.sentences[-1][0]
    start = next(sentence.start for sentence, _ in read.sentences if sentence.field == last.field)
    details = {"explanation": explanation, "suggestion": advice, "score": score, "source": "model"}
    return score, [
        Finding.at(read.document, last.field, start, last.end, type="off_topic", severity="medium", **details)
    ]
