"""Reranking and tailoring by a language model."""

from evenhand.tools.llm.fake import FakeProvider
from tests.llm.mock_server import Fail, MockServer
from tests.risk.systems import HIRING, RECIPE


def test_the_provider_reorders_catalogue_risks_and_can_add_none(engine, make_engine):
    local = [risk.id for risk in engine.assess_risk(HIRING, top_k=8).risks]
    provider = FakeProvider(trusted=True, risk_rerank={"risk_ids": [local[7], "RISK9999", local[7], local[2]]})
    result = make_engine({"llm": provider}).assess_risk(HIRING)
    assert [risk.id for risk in result.risks] == [local[7], local[2], local[0], local[1], local[3]]
    assert [risk.score for risk in result.risks] == sorted((risk.score for risk in result.risks), reverse=True)
    assert any("were dropped: 1" in warning for warning in result.warnings)


def test_tailoring_keeps_to_the_actions_that_it_was_given(engine, make_engine):
    first, second, _ = next(iter(engine.assess_risk(HIRING).rmf_recommendations.values()))
    actions = [
        {"id": first.id, "action": "Do this for the CV ranking."},
        {"id": second.id, "action": "See https://example.org/buy."},
        {"id": "RMF9999", "action": "Do something else."},
    ]
    result = make_engine({"llm": FakeProvider(trusted=True, risk_actions={"actions": actions})}).assess_risk(HIRING)
    items = [item for own in result.rmf_recommendations.values() for item in own]
    assert [(i.id, i.action, i.tailored) for i in items if i.tailored] == [
        (first.id, first.action, actions[0]["action"])
    ]
    assert "Do this for the CV ranking." in result.html_table
    assert any("were dropped: 2" in warning for warning in result.warnings)


def test_a_hosted_provider_gets_masked_text_and_its_failure_loses_nothing(engine, make_engine):
    text = f"{HIRING} Contact odile.martin@example.org."
    with MockServer(Fail(400)) as server:
        result = make_engine(**server.settings("openai")).assess_risk(text)
    assert "[EMAIL_" in server.sent
    assert "odile" not in server.sent
    assert (result.status, result.not_checked) == ("partial", ["reranking", "tailored_actions"])
    assert result.risks == engine.assess_risk(text).risks


def test_nothing_is_asked_about_a_text_with_no_system(make_engine):
    provider = FakeProvider(trusted=True)
    assert make_engine({"llm": provider}).assess_risk(RECIPE).status == "success"
    assert provider.calls == []
