"""Runs a feature over labelled rows, and sets its answers beside the labels."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import tee

from pydantic import BaseModel

from evenhand.accuracy.labelled import LabelledRow
from evenhand.accuracy.measures import (
    Bin,
    Figures,
    Point,
    Trial,
    best_threshold,
    calibration,
    calibration_error,
    precision_recall_curve,
)
from evenhand.api import Evenhand
from evenhand.core.charter import MOVABLE_THRESHOLDS
from evenhand.core.errors import InputError
from evenhand.core.result import Result, Versions
from evenhand.features.bias.result import BIAS_TYPES
from evenhand.features.charter.detection import MODEL_GROUNDS

_WORST = 10
_SHOWN_LENGTH = 300


class Mistake(BaseModel):
    id: str | int | None
    text: str
    score: float
    findings: list[str]


class Assessment(BaseModel):
    feature: str
    versions: Versions
    overall: Figures
    by_language: dict[str, Figures]
    by_type: dict[str, Figures]
    curve: list[Point]
    calibration: list[Bin]
    calibration_error: float
    suggested_thresholds: dict[str, Point]
    """By the label that a charter's `thresholds` takes."""
    worst_misses: list[Mistake]
    worst_false_alarms: list[Mistake]
    errors: list[str]
    """Of the rows that were left out."""
    warnings: list[str]


class _Judged(BaseModel):
    """As little of a row and its result as the figures need."""

    flag: bool
    types: frozenset[str]
    flagged: bool
    found: frozenset[str]
    scores: dict[str, float]
    language: str
    shown: Mistake

    @property
    def overall(self) -> Trial:
        return Trial(self.flag, self.flagged, self.shown.score)

    def on(self, label: str) -> Trial:
        return Trial(label in self.types, label in self.found, self.scores.get(label, 0.0))


def assess(engine: Evenhand, feature: str, rows: Iterable[LabelledRow], provider: str | None = None) -> Assessment:
    labels, inputs = tee(rows)
    judged, errors, warnings, versions = [], [], set[str](), Versions()
    results = engine.run(feature, (row.document for row in inputs), provider=provider)
    for row, result in zip(labels, results, strict=True):
        if result.status == "failed":
            errors += result.errors
        else:
            judged.append(_judge(row, result))
            warnings.update(result.errors)
            versions = result.metadata.versions
    if not judged:
        raise InputError(f"no row could be measured{f': {errors[0]}' if errors else ''}")
    overall = [each.overall for each in judged]
    by_language = defaultdict(list)
    for each in judged:
        by_language[each.language].append(each.overall)
    by_type = _by_type(judged)
    known = BIAS_TYPES if feature == "bias" else tuple(engine.charter.rules)
    if unknown := sorted(by_type.keys() - known):
        warnings.add(f"{feature} never finds {', '.join(unknown[:20])}; its types are {', '.join(known)}")
    movable = {"bias": overall} if feature == "bias" else {n: t for n, t in by_type.items() if n in MOVABLE_THRESHOLDS}
    if not movable:
        # Without types, one threshold for all the model's grounds is the most that the rows can support.
        movable = dict.fromkeys(MODEL_GROUNDS, overall)
    bins = calibration(overall)
    return Assessment(
        feature=feature,
        versions=versions,
        overall=Figures.of(overall),
        by_language={language: Figures.of(trials) for language, trials in sorted(by_language.items())},
        by_type={label: Figures.of(trials) for label, trials in by_type.items()},
        curve=precision_recall_curve(overall),
        calibration=bins,
        calibration_error=calibration_error(bins),
        suggested_thresholds={label: best for label, trials in movable.items() if (best := best_threshold(trials))},
        worst_misses=heapq.nsmallest(_WORST, (j.shown for j in judged if j.flag > j.flagged), key=_score),
        worst_false_alarms=heapq.nlargest(_WORST, (j.shown for j in judged if j.flagged > j.flag), key=_score),
        errors=errors,
        warnings=sorted(warnings),
    )


def _judge(row: LabelledRow, result: Result) -> _Judged:
    scores = {name: s for name, s in getattr(result, "scores", {}).items() if name not in ("toxicity", "profanity")}
    for finding in result.findings:
        scores[finding.type] = max(scores.get(finding.type, 0.0), finding.score)
    return _Judged(
        flag=row.flag,
        types=row.types,
        flagged=result.needs_action,
        found=frozenset(finding.type for finding in result.findings),
        scores=scores,
        language=result.metadata.language or "unknown",
        shown=Mistake(
            id=result.id,
            text=row.document.whole.strip()[:_SHOWN_LENGTH],
            score=max(scores.values(), default=0.0),
            findings=[f"{finding.type}: {finding.text_span[:80]}" for finding in result.findings[:5]],
        ),
    )


def _by_type(judged: Sequence[_Judged]) -> dict[str, list[Trial]]:
    # A flagged row without types says nothing about any one type.
    telling = [each for each in judged if each.types or not each.flag]
    labels = sorted({label for each in judged for label in each.types})
    return {label: [each.on(label) for each in telling] for label in labels}


def _score(mistake: Mistake) -> float:
    return mistake.score
