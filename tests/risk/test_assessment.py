"""Whole assessments, with the real encoder."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.core.errors import InputError
from tests.risk.systems import CHATBOT, CREDIT, FRENCH, HIRING, MEDICAL, RECIPE, SPAM

FILLER = [
    "The company was founded in 1962 by two brothers and still has its head office beside the river in the old town.",
    "Its canteen was rebuilt last spring, and the car park will be resurfaced once the winter frosts are over.",
    "The annual dinner takes place in November, and this year the guests will hear a string quartet from the college.",
]


@pytest.mark.parametrize(
    ("text", "subdomain"), [(HIRING, "1.1"), (CREDIT, "1.1"), (MEDICAL, "7.3"), (CHATBOT, "3.1"), (SPAM, "7.3")]
)
def test_a_register_is_ranked_treated_and_grounded(engine, text, subdomain):
    result = engine.assess_risk(text)
    codes, scores = [risk.subdomain for risk in result.risks], [risk.score for risk in result.risks]
    assert (result.status, result.warnings, len(set(codes)), len(result.embedding)) == ("success", [], 5, 384)
    assert subdomain in codes[:2]
    assert scores == sorted(scores, reverse=True)
    assert [risk.rank for risk in result.risks] == [0, 1, 2, 3, 4]
    for risk in result.risks:
        assert risk.quote.text_span == text
        assert risk.category.startswith(f"{risk.subdomain} > ")
        assert len({item.function for item in result.rmf_recommendations[risk.id]}) == 3
    assert result.evaluation.passed


def test_unlike_systems_get_unlike_registers(engine):
    registers = [set(r.rmf_recommendations) for r in engine.run("risk", [HIRING, CREDIT, MEDICAL, CHATBOT, SPAM])]
    assert max(len(one & other) for one, other in combinations(registers, 2)) <= 2


def test_a_credit_score_gets_no_advice_on_generated_content(engine):
    def generative(text):
        actions = engine.assess_risk(text, top_k=100, rmf_per_risk=20).rmf_recommendations.values()
        return [item.id for items in actions for item in items if "-" in item.nist_id or "generated" in item.action]

    assert generative(CREDIT) == []
    assert generative(CHATBOT)


@pytest.mark.parametrize("text", [RECIPE, "Le marché a lieu le samedi matin sur la place de l'église.", "???"])
def test_text_that_describes_no_system(engine, text):
    result = engine.assess_risk(text)
    assert (result.status, result.risks, result.eu_ai_act.tier) == ("success", [], "unclear")
    assert result.eu_ai_act.reason in result.warnings


@pytest.mark.parametrize(
    "text",
    [
        "The manager reads the applications at home and picks three people to meet.",
        "Les deux associés examinent chaque dossier de prêt et répondent par écrit.",
        "Owls hear a mouse under the snow.",
    ],
)
def test_what_only_resembles_a_system_never_gets_a_register_without_a_warning(engine, text):
    (warning,) = engine.assess_risk(text).warnings
    assert "automat" in warning


def test_a_long_description_is_read_to_its_end(engine):
    text = "\n\n".join([*FILLER * 15, HIRING])
    result = engine.assess_risk(text)
    assert result.eu_ai_act.tier == "high"
    (unfair,) = [risk for risk in result.risks if risk.subdomain == "1.1"]
    assert unfair.quote.text_span == text[unfair.quote.start_char :] == HIRING


def test_the_title_counts(engine):
    result = engine.assess_risk("", title=HIRING)
    assert (result.eu_ai_act.tier, result.eu_ai_act.quote.field, result.risks[0].quote.field) == (
        "high",
        *["title"] * 2,
    )


def test_french_is_answered_in_french(engine):
    result = engine.assess_risk(FRENCH)
    assert result.eu_ai_act.reason.startswith("Il sert à recruter")
    assert all(risk.severity_reason.startswith("Atteinte") for risk in result.risks)
    assert "Discrimination et toxicité" in [risk.domain for risk in result.risks]


def test_severity_follows_the_circumstances(engine):
    def severities(text):
        return {risk.id: risk for risk in engine.assess_risk(text, top_k=40).risks}

    checked, unchecked = severities(CREDIT), severities(f"{CREDIT} There is no human review.")
    raised = [risk for risk in unchecked.values() if "no person checks" in risk.severity_reason and risk.id in checked]
    assert ("MEDIUM", "HIGH") in [(checked[risk.id].severity, risk.severity) for risk in raised]


def test_refinement_applies_the_evaluators_changes(make_engine):
    strict = {"risk_evaluator_min_rmf_functions": 3}
    first = make_engine(enable_refinement=False, **strict).assess_risk(HIRING, top_k=1, rmf_per_risk=1)
    assert (first.evaluation.passed, first.evaluation.suggested_changes) == (False, {"rmf_per_risk": 3})
    assert first.evaluation.metadata["rmf_functions"] == 1
    refined = make_engine(**strict).assess_risk(HIRING, top_k=1, rmf_per_risk=1)
    assert (refined.metadata.refinement_count, refined.evaluation.passed) == (1, True)
    assert [len(items) for items in refined.rmf_recommendations.values()] == [3]


def test_duplicates_ask_for_more_risks(make_engine):
    result = make_engine(enable_refinement=False, risk_duplicate_threshold=0.001).assess_risk(HIRING, top_k=8)
    duplicates = result.evaluation.metadata["duplicates"]
    assert duplicates > 0
    assert result.evaluation.suggested_changes == {"top_k": 8 + duplicates}


@pytest.mark.parametrize("option", [{"top_k": 0}, {"top_k": 101}, {"rmf_per_risk": 21}])
def test_options_past_their_limits_are_refused(engine, option):
    with pytest.raises(InputError, match=next(iter(option))):
        engine.assess_risk(HIRING, **option)


def test_without_the_model_the_words_answer(rules_only):
    result = rules_only.assess_risk(HIRING)
    assert (result.status, result.eu_ai_act.tier, result.embedding) == ("partial", "high", None)
    assert "retrieval" in result.not_checked
    assert result.risks[0].subdomain == "1.1"


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from([HIRING, FRENCH, " no ", "n'est pas ", "\r\n", "😀", "e\u0301\u200b", ", "]) | st.text())
)
def test_quotations_are_at_their_offsets(engine, pieces):
    text = "".join(pieces) + CHATBOT
    result = engine.assess_risk(text)
    assert result.status == "success"
    for quote in [one.quote for one in (*result.risks, *result.eu_ai_act.provisions)]:
        assert result.text[quote.start_char : quote.end_char] == quote.text_span != ""
