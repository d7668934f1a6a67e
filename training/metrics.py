"""Measures of a scorer, and the fitting of its calibration."""

import numpy as np
from numpy.typing import NDArray

from evenhand.tools.encoder.adapters import Calibration

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def sigmoid(logits: Floats) -> Floats:
    """Probabilities from logits."""
    return np.exp(-np.logaddexp(0, -logits))


def share(marks: Flags) -> float:
    """The share that is true; NaN of nothing."""
    return float(marks.mean()) if len(marks) else np.nan


def auc(scores: Floats, truth: Flags) -> float:
    """The chance that a positive outscores a negative, ties counting half."""
    negatives, positives = np.sort(scores[~truth]), scores[truth]
    if not len(negatives) or not len(positives):
        return np.nan
    ranks = np.searchsorted(negatives, positives, "left") + np.searchsorted(negatives, positives, "right")
    return float(ranks.mean() / 2 / len(negatives))


def calibration_error(scores: Floats, truth: Flags, weights: Floats | None = None) -> float:
    """The expected gap between score and frequency, over ten bins of equal width."""
    weights = np.ones(len(scores)) if weights is None else weights
    gaps = np.bincount(np.minimum(scores * 10, 9).astype(int), (scores - truth) * weights)
    return float(np.abs(gaps).sum() / weights.sum()) if len(scores) else np.nan


def precision_recall_f1(found: Flags, truth: Flags) -> tuple[float, float, float]:
    """F1 is 0 when there is nothing to find and nothing was found."""
    return share(truth[found]), share(found[truth]), 2 * (found & truth).sum() / max(1, found.sum() + truth.sum())


def platt(logits: Floats, truth: Flags, weights: Floats) -> Calibration:
    """A weighted logistic fit, drawn towards no change so that a rare label stays sane."""
    inputs, unchanged = np.stack([logits, np.ones(len(logits))], axis=1), np.array([1.0, 0.0])

    def loss(values: Floats) -> float:
        z = inputs @ values
        return float(weights @ (np.logaddexp(0, z) - truth * z) + ((values - unchanged) ** 2).sum() / 2)

    values = unchanged
    for _ in range(25):
        scores = sigmoid(inputs @ values)
        gradient = inputs.T @ (weights * (scores - truth)) + values - unchanged
        curvature = (inputs.T * (weights * scores * (1 - scores))) @ inputs + np.eye(2)
        step = np.linalg.solve(curvature, gradient)
        # A full Newton step overshoots when the model is sure and wrong.
        values = min((values - step / 2**halvings for halvings in range(10)), key=loss)
    return Calibration(round(float(values[0]), 4), round(float(values[1]), 4))
