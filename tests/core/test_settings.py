import pytest

from evenhand.core.errors import ConfigurationError
from evenhand.core.settings import load_settings


def test_a_keyword_beats_our_variable_which_beats_an_alias(monkeypatch):
    monkeypatch.setenv("FAIRSENSE_MAX_REFINEMENT_ITERATIONS", "2")
    assert load_settings().max_refinement_iterations == 2
    monkeypatch.setenv("EVENHAND_MAX_REFINEMENT_ITERATIONS", "3")
    assert load_settings().max_refinement_iterations == 3
    assert load_settings(max_refinement_iterations=4).max_refinement_iterations == 4


@pytest.mark.parametrize("setting", [{"batch_size": 0}, {"no_such_setting": 1}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ConfigurationError, match=next(iter(setting))):
        load_settings(**setting)
