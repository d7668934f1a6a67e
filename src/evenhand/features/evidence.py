"""What the model and a charter's exceptions say about the words of a document."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import regex
from numpy.typing import NDArray

from evenhand.core.charter import Charter
from evenhand.core.document import Excerpt, FieldName
from evenhand.core.finding import Finding
from evenhand.core.spans import Locator
from evenhand.features.reading import ReadDocument
from evenhand.features.shape import Run
from evenhand.tools.encoder.protocol import Reading, Threshold
from evenhand.tools.rules.protocol import Hit

AnyFinding = TypeVar("AnyFinding", bound=Finding)

_WORD = regex.compile(r"[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}\p{Cf}]|[*@$-]{1,8}+(?=[\p{L}\p{N}]))*+")
_RULE_SCORES = {"low": 0.6, "medium": 0.75, "high": 0.95}
_OVERRULES_BELOW = 0.1
_WHOLLY_MARKABLE_WORDS = 8
# Beside words that the model is sure of, a run this much less likely is noise.
_STRAY_BELOW = 0.7
# So that a plain insult is still found at the end of a book.
_MOST_PASSAGES_COUNTED = 12


def discounted(chance: float, passages: int) -> float:
    """The score of one passage among several, each of which had its own chance to raise a false alarm."""
    return chance / (chance + (1 - chance) * min(max(1, passages), _MOST_PASSAGES_COUNTED))


@dataclass(frozen=True)
class Passage:
    excerpt: Excerpt
    reading: Reading
    among: int

    def score(self, label: str) -> float:
        return discounted(self.reading.scores[label], self.among)

    def marked(self, token_label: str, least: float) -> list[tuple[int, int]]:
        """Runs of whole words that the model tags, as offsets in the field. Its likeliest word always counts."""
        words = [word.span() for word in _WORD.finditer(self.excerpt.text)]
        if not words:
            return [(self.excerpt.start, self.excerpt.end)]
        chances = self._by_span(token_label, words)
        least = min(least, 0.8 * float(chances.max()))
        if len(words) > _WHOLLY_MARKABLE_WORDS:
            # Marking every word points at none, so the likelier half is the most that is tagged.
            least = max(least, float(np.median(chances)))
        tagged = np.flatnonzero(chances >= least)
        runs = np.split(tagged, np.flatnonzero(np.diff(tagged) > 2) + 1)
        runs = [run for run in runs if chances[run].max() >= _STRAY_BELOW * chances.max()]
        return [(self.excerpt.start + words[run[0]][0], self.excerpt.start + words[run[-1]][1]) for run in runs]

    def token_score(self, token_label: str, start: int, end: int) -> float:
        return float(self._by_span(token_label, [(start - self.excerpt.start, end - self.excerpt.start)])[0])

    def _by_span(self, token_label: str, spans: Sequence[tuple[int, int]]) -> NDArray[np.float32]:
        tokens, chances = self.reading.token_spans, self.reading.token_scores[token_label]
        firsts = np.searchsorted(tokens[:, 1], [start for start, _ in spans], side="right")
        lasts = np.searchsorted(tokens[:, 0], [end for _, end in spans])
        return np.array([chances[a:b].max(initial=0) for a, b in zip(firsts, lasts, strict=True)], dtype=np.float32)


class ModelView:
    """A document's passages, scored so that having many of them does not by itself raise an alarm."""

    def __init__(self, read: ReadDocument) -> None:
        in_text = sum(excerpt.field == "text" for excerpt, _ in read.passages)
        self.passages = [Passage(excerpt, reading, in_text) for excerpt, reading in read.passages if reading.scores]

    def highest(self, label: str) -> float:
        return max((passage.score(label) for passage in self.passages), default=0.0)

    def rule_score(self, hit: Hit, label: str) -> float | None:
        """How sure a hit is, given the model's score for this label; None when the model overrules it."""
        score = _RULE_SCORES[hit.rule.severity]
        if hit.rule.weak and self.doubts(hit, label):
            return None
        return max(score, round(self._scores_at(hit).get(label, 0.0), 4))

    def doubts(self, hit: Hit, label: str) -> bool:
        """Whether the model is confident that the passage round a hit is free of this."""
        return self._scores_at(hit).get(label, 1.0) < _OVERRULES_BELOW

    def _scores_at(self, hit: Hit) -> Mapping[str, float]:
        at = bisect_right(self.passages, (hit.field == "text", hit.start), key=_position)
        return self.passages[at - 1].reading.scores if at else {}


def _position(passage: Passage) -> tuple[bool, int]:
    return passage.excerpt.field == "text", passage.excerpt.start


def threshold(run: Run, label: str, packaged: Threshold | None = None) -> Threshold:
    """The packaged threshold of a label, as the charter moves it."""
    packaged = packaged or run.tools.encoder.thresholds[label]
    moved = next((given for name, given in run.charter.thresholds.items() if name == label), None)
    if moved is None:
        return packaged
    review = moved.review or min(packaged.review, moved.reject or 1)
    return Threshold(review, moved.reject or max(packaged.reject, review))


def covered(findings: Iterable[Finding | Hit]) -> set[tuple[FieldName, int]]:
    return {place for finding in findings for place in places(finding)}


def places(finding: Finding | Hit) -> Iterator[tuple[FieldName, int]]:
    start, end = finding.span if isinstance(finding, Finding) else (finding.start, finding.end)
    return ((finding.field, at) for at in range(start, end))


def not_allowed(findings: list[AnyFinding], read: ReadDocument, charter: Charter) -> list[AnyFinding]:
    """Leaves out the findings that lie mostly within one of the charter's allowed terms."""
    if not (findings and charter.allowed_terms):
        return findings
    allowed = {
        (name, at)
        for name, locator in ((name, Locator(text)) for name, text in read.document.fields.items())
        for term in charter.allowed_terms
        for start, end in locator.locate(term)
        for at in range(start, end)
    }
    return [found for found in findings if 2 * len(allowed.intersection(places(found))) <= len(found.text_span)]
