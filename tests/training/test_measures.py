import numpy as np
import pytest

from training.batching import joined_labels
from training.metrics import auc, calibration_error, platt, sigmoid
from training.thresholds import calibrated, review_threshold


def test_auc_counts_a_tie_as_half():
    assert auc(np.array([0.1, 0.5, 0.5, 0.9]), np.array([False, False, True, True])) == 0.875


def test_calibration_undoes_overconfidence():
    chance = np.random.default_rng(0)
    honest = chance.normal(0, 2, 20_000)
    truth, logits = chance.random(20_000) < sigmoid(honest), 4 * honest + 2
    found = platt(logits, truth, np.ones(20_000))
    assert (found.scale, found.shift) == pytest.approx((0.25, -0.5), abs=0.04)
    assert calibration_error(calibrated(logits, found), truth) < 0.02 < 0.1 < calibration_error(sigmoid(logits), truth)


def test_ordinary_text_pushes_the_review_threshold_up():
    scores, truth, ordinary = np.array([0.2, 0.5, 0.8]), np.array([False, True, True]), np.array([0.1, 0.6])
    assert review_threshold(scores, truth, np.ones(3), ordinary, limit=0.5) <= 0.5
    assert 0.6 < review_threshold(scores, truth, np.ones(3), ordinary, limit=0) <= 0.8


def test_a_joined_passage_is_harmless_only_if_every_part_is_known_to_be():
    parts = np.array([[1, 0, 0, np.nan], [np.nan, np.nan, 0, np.nan]])
    np.testing.assert_array_equal(joined_labels(parts), [1, np.nan, 0, np.nan])
