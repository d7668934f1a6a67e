"""Judges whether a contribution bears on the charter's subject."""

import math
from pathlib import Path

import numpy as np

from evenhand.core.finding import Finding
from evenhand.features.charter.wording import MODEL_FINDINGS
from evenhand.features.evidence import threshold
from evenhand.features.examples import ExampleClassifier
from evenhand.features.reading import ReadDocument
from evenhand.features.references import fitted_to_charter, reference_embeddings
from evenhand.features.shape import Run
from evenhand.tools.encoder.protocol import Threshold

# A background post this close to the charter's own words is on its subject: football chat, for a football club.
_SAME_SUBJECT = 0.5
_MARGIN, _STEEPNESS = 0.1, 12.0
_PACKAGED = Threshold(review=0.5, reject=1.0)


class _Subject:
    """A text is off topic when it is like posts on other things, and near nothing that the charter covers."""

    def __init__(self, run: Run) -> None:
        charter = run.charter
        own = [charter.subject, charter.community, *charter.subject_examples]
        own += [text for category in charter.categories.values() for text in (category.description, *category.examples)]
        discussion, background = _posts("discussion.txt"), _posts("background.txt")
        self._own = reference_embeddings(run, own)
        # The more examples there are, the nearer one of them comes to any text by chance.
        self._near = 0.22 + 0.055 * math.log(len(own))
        elsewhere = reference_embeddings(run, background)
        astray = np.flatnonzero((elsewhere @ self._own.T).max(axis=1) < max(_SAME_SUBJECT, self._near))
        self._classifier = ExampleClassifier(
            [*own, *discussion, *(background[at] for at in astray)],
            np.concatenate([self._own, reference_embeddings(run, discussion), elsewhere[astray]]),
            [0] * (len(own) + len(discussion)) + [1] * len(astray),
        )

    def strayness(self, read: ReadDocument) -> float:
        embedding = read.embedding
        unlike = float(self._classifier.margins(read.document.whole, embedding)[-1]) - _MARGIN
        far = 2 * (self._near - float((self._own @ embedding).max()))
        return 1 / (1 + math.exp(-_STEEPNESS * min(unlike, far)))


def _posts(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def check_topic(run: Run, read: ReadDocument) -> tuple[float, list[Finding]]:
    """How far off topic a document is, and the finding that says so. It is never grave enough to reject."""
    score = round(fitted_to_charter(run, _Subject).strayness(read), 4)
    if score < threshold(run, "off_topic", _PACKAGED).review:
        return score, []
    explanation, advice = MODEL_FINDINGS["off_topic"][read.language]
    last = read.sentences[-1][0]
    start = next(sentence.start for sentence, _ in read.sentences if sentence.field == last.field)
    details = {"explanation": explanation, "suggestion": advice, "score": score, "source": "model"}
    return score, [
        Finding.at(read.document, last.field, start, last.end, type="off_topic", severity="medium", **details)
    ]
