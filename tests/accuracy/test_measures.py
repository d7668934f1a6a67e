import pytest

from evenhand.accuracy.measures import Figures, Share, Trial, best_threshold, calibration, calibration_error


def test_the_interval_is_wilsons():
    share = Share.of([True] * 8 + [False] * 2)
    assert (share.value, share.low, share.high) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)


def test_each_figure_has_its_own_denominator():
    trials = (
        [Trial(True, True, 1)] * 3
        + [Trial(True, False, 0)] * 2
        + [Trial(False, True, 1)]
        + [Trial(False, False, 0)] * 9
    )
    figures = Figures.of(trials)
    assert (figures.precision.value, figures.recall.value, figures.false_alarms.value) == (0.75, 0.6, 0.1)


def test_a_figure_that_no_row_bears_on_is_not_invented():
    harmless = [Trial(False, False, 0.1), Trial(False, False, 0.2)]
    assert (Figures.of(harmless).precision, Figures.of(harmless).recall, best_threshold(harmless)) == (None, None, None)


def test_the_suggested_threshold_parts_the_two_kinds():
    best = best_threshold([Trial(score > 0.25, False, score) for score in (0.1, 0.2, 0.3, 0.3, 0.9)])
    assert (best.threshold, best.precision, best.recall) == (0.25, 1, 1)


def test_calibration_error_weighs_each_bin_by_its_rows():
    trials = [Trial(False, True, 1.0)] + [Trial(truth, False, 0.5) for truth in (True, False) * 2]
    assert calibration_error(calibration(trials)) == pytest.approx(0.2)
