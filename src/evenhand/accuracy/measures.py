"""The arithmetic of accuracy."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, Self

from pydantic import BaseModel

_Z = 1.96
_BINS = 10


class Trial(NamedTuple):
    truth: bool
    flagged: bool
    score: float


class Share(BaseModel):
    """A proportion, with its 95% Wilson interval."""

    count: int
    total: int
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, marks: Sequence[bool]) -> Self | None:
        count, total = sum(marks), len(marks)
        if not total:
            return None
        centre = (count + _Z**2 / 2) / (total + _Z**2)
        spread = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
        low, high = max(0.0, centre - spread), min(1.0, centre + spread)
        return cls(count=count, total=total, value=count / total, low=low, high=high)

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.0%} to {self.high:.0%})"


class Figures(BaseModel):
    """A figure is null when no row bears on it."""

    rows: int
    precision: Share | None
    recall: Share | None
    false_alarms: Share | None

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> Self:
        return cls(
            rows=len(trials),
            precision=Share.of([trial.truth for trial in trials if trial.flagged]),
            recall=Share.of([trial.flagged for trial in trials if trial.truth]),
            false_alarms=Share.of([trial.flagged for trial in trials if not trial.truth]),
        )


class Point(BaseModel):
    """What flagging every score from `threshold` up would give."""

    threshold: float
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


class Bin(BaseModel):
    score: float
    frequency: float
    rows: int


def precision_recall_curve(trials: Sequence[Trial]) -> list[Point]:
    """From the highest threshold down. Empty unless both kinds of row are there."""
    positives = sum(trial.truth for trial in trials)
    if positives in (0, len(trials)):
        return []
    points, flagged, right = [], 0, 0
    for score, tied in groupby(sorted(trials, key=lambda trial: -trial.score), key=lambda trial: trial.score):
        truths = [trial.truth for trial in tied]
        flagged, right = flagged + len(truths), right + sum(truths)
        points.append(Point(threshold=score, precision=right / flagged, recall=right / positives))
    return points


def best_threshold(trials: Sequence[Trial]) -> Point | None:
    """The one with the best F1, set halfway down to the next score so that it does not hang on one row."""
    curve = precision_recall_curve(trials)
    if len(curve) < 2:
        return None
    at = max(range(len(curve) - 1), key=lambda number: curve[number].f1)
    halfway = round((curve[at].threshold + curve[at + 1].threshold) / 2, 5)
    return curve[at].model_copy(update={"threshold": halfway})


def calibration(trials: Sequence[Trial]) -> list[Bin]:
    bins: dict[int, list[Trial]] = {}
    for trial in sorted(trials, key=lambda trial: trial.score):
        bins.setdefault(min(_BINS - 1, int(trial.score * _BINS)), []).append(trial)
    return [
        Bin(score=sum(t.score for t in own) / len(own), frequency=sum(t.truth for t in own) / len(own), rows=len(own))
        for own in bins.values()
    ]


def calibration_error(bins: Sequence[Bin]) -> float:
    return sum(abs(each.score - each.frequency) * each.rows for each in bins) / sum(each.rows for each in bins)
