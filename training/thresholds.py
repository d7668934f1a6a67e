"""Calibrates each head and chooses its thresholds, on dev rows."""

from dataclasses import dataclass

import numpy as np

from evenhand.tools.encoder.adapters import Calibration
from evenhand.tools.encoder.protocol import Threshold
from training.dev import Dev
from training.labels import BIAS_TYPES, HARM_TAGS, SENTENCE_LABELS, TOKEN_LABELS
from training.metrics import Flags, Floats, platt, precision_recall_f1, sigmoid

ALARM_LIMITS = {"adverts_and_news": 0.02, "proposals": 0.005}
"""The share of ordinary records on which one head may reach its review threshold."""

_REVIEW_CUTS = np.arange(30, 91) / 100
_REJECT_RANGE = (0.9, 0.99)
_TOKEN_CUTS = np.arange(15, 81, 5) / 100
_UNCHANGED = Calibration(1.0, 0.0)


@dataclass(frozen=True)
class Tuning:
    """The content of an adapter's description file."""

    sentence_labels: dict[str, Calibration]
    token_labels: dict[str, Calibration]
    thresholds: dict[str, Threshold]


UNTUNED = Tuning(dict.fromkeys(SENTENCE_LABELS, _UNCHANGED), dict.fromkeys(TOKEN_LABELS, _UNCHANGED), {})


def calibrated(logits: Floats, calibration: Calibration) -> Floats:
    """The probabilities that the product would give."""
    return sigmoid(calibration.scale * logits + calibration.shift)


def ordinary_role(label: str) -> str:
    """The ordinary text on which this label's false alarms matter most."""
    return "adverts_and_news" if label in ("bias", *BIAS_TYPES) else "proposals"


def population(dev: Dev, known: Flags) -> Floats:
    """Row weights to calibrate for: half our examples, a third public abuse, a sixth ordinary."""
    weights = np.zeros(len(known))
    for roles, part in ((["own"], 1 / 2), ([""], 1 / 3), (list(ALARM_LIMITS), 1 / 6)):
        chosen = known & dev.trusted & np.isin(dev.role, roles)
        weights[chosen] = part * known.sum() / max(1, chosen.sum())
    return weights


def judged_tokens(dev: Dev, label: str) -> Flags:
    """Offending words are looked for only in a passage that offends; names, everywhere."""
    _, truth, known = dev.words(label)
    return known & np.isin(dev.token_row, dev.token_row[truth]) if label in HARM_TAGS else known


def tune(dev: Dev) -> Tuning:
    """Calibration and thresholds for every head."""
    tuning = Tuning({}, {}, {})
    for label in SENTENCE_LABELS:
        logits, truth, known = dev.sentences(label)
        weights = population(dev, known)
        tuning.sentence_labels[label] = platt(logits, truth, weights)
        scores = calibrated(logits, tuning.sentence_labels[label])
        role = ordinary_role(label)
        ordinary = dev.by_record(scores, (dev.role == role) & known & ~truth)
        review = review_threshold(scores, truth, weights, ordinary, ALARM_LIMITS[role])
        harmless = scores[(dev.role == "own") & ~np.array([row.harmful for row in dev.rows]) & ~truth]
        reject = np.clip(np.ceil(harmless.max(initial=0) * 100 + 0.5) / 100, *_REJECT_RANGE)
        tuning.thresholds[label] = Threshold(review, float(reject))
    for label in TOKEN_LABELS:
        (logits, truth, _), judged = dev.words(label), judged_tokens(dev, label)
        logits, truth = logits[judged], truth[judged]
        tuning.token_labels[label] = platt(logits, truth, np.ones(len(truth)))
        scores = calibrated(logits, tuning.token_labels[label])
        cut = float(max(_TOKEN_CUTS, key=lambda cut: precision_recall_f1(scores >= cut, truth)[2]))
        tuning.thresholds[f"token:{label}"] = Threshold(cut, cut)
    return tuning


def review_threshold(scores: Floats, truth: Flags, weights: Floats, ordinary: Floats, limit: float) -> float:
    """The cut with the best weighted F1, of those that flag at most `limit` of the `ordinary` scores."""

    def f1(cut: float) -> float:
        found = scores >= cut
        return float(2 * weights[found & truth].sum() / max(weights[found].sum() + weights[truth].sum(), 1e-9))

    allowed = [cut for cut in _REVIEW_CUTS if (ordinary >= cut).sum() <= limit * len(ordinary)]
    return float(max(allowed, key=f1, default=_REVIEW_CUTS[-1]))
