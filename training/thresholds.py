"""Calibrates each head and chooses its thresholds, on dev rows."""

from dataclasses import dataclass

import numpy as np

from evenhand.tools.encoder.adapters import Calibration
from evenhand.tools.encoder.protocol import Threshold
from training.dev import Dev
from training.labels import BIAS_TYPES, HARM_TAGS, SENTENCE_LABELS, TOKEN_LABELS
from training.metrics import Flags, Floats, platt, sigmoid

ALARM_LIMITS = {"adverts_and_news": 0.02, "proposals": 0.005}
"""The share of ordinary records on which one head may reach its review threshold."""

# Toxicity catches what the other abuse heads catch, so its limit is nearly that of them all together.
_OWN_LIMITS = {"toxicity": 0.011}
# How much more a miss costs than a false alarm. A moderator reads what is flagged, but an author sees bias findings
# unfiltered, and a highlight should hold few words. False alarms of discrimination fall on the groups it protects.
_RECALL_WEIGHTS = {
    **dict.fromkeys(("attack", "threat", "toxicity"), 1.5),
    "spam": 2.5,
    "bias": 0.8,
    "token:abuse": 0.7,
}

_REVIEW_CUTS = np.arange(20, 91) / 100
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
        limit = _OWN_LIMITS.get(label, ALARM_LIMITS[role])
        review = review_threshold(scores, truth, weights, ordinary, limit, _RECALL_WEIGHTS.get(label, 1))
        harmless = scores[(dev.role == "own") & ~np.array([row.harmful for row in dev.rows]) & ~truth]
        reject = np.clip(np.ceil(harmless.max(initial=0) * 100 + 0.5) / 100, *_REJECT_RANGE)
        tuning.thresholds[label] = Threshold(review, float(reject))
    for label in TOKEN_LABELS:
        (logits, truth, _), judged = dev.words(label), judged_tokens(dev, label)
        logits, truth = logits[judged], truth[judged]
        tuning.token_labels[label] = platt(logits, truth, np.ones(len(truth)))
        scores = calibrated(logits, tuning.token_labels[label])
        beta, alike = _RECALL_WEIGHTS.get(f"token:{label}", 1), np.ones(len(truth))
        cut = float(max(_TOKEN_CUTS, key=lambda cut: _f_score(scores >= cut, truth, alike, beta)))
        tuning.thresholds[f"token:{label}"] = Threshold(cut, cut)
    return tuning


def review_threshold(
    scores: Floats, truth: Flags, weights: Floats, ordinary: Floats, limit: float, beta: float = 1
) -> float:
    """The cut with the best weighted F-score, of those that flag at most `limit` of the `ordinary` scores."""
    allowed = [cut for cut in _REVIEW_CUTS if (ordinary >= cut).sum() <= limit * len(ordinary)]
    return float(max(allowed, key=lambda cut: _f_score(scores >= cut, truth, weights, beta), default=_REVIEW_CUTS[-1]))


def _f_score(found: Flags, truth: Flags, weights: Floats, beta: float) -> float:
    hits, claimed, wanted = weights[found & truth].sum(), weights[found].sum(), weights[truth].sum()
    return float((1 + beta**2) * hits / max(claimed + beta**2 * wanted, 1e-9))
