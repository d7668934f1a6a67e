"""The packaged catalogue, and a user's own."""

from itertools import combinations, product

import pytest

from evenhand.core.charter import in_language
from evenhand.features.risk.catalogue import load_catalogue, nist_ids
from evenhand.features.risk.evaluator import overlap, words
from evenhand.features.risk.wording import wording
from tests.risk.systems import CREDIT, HIRING

CATALOGUE = load_catalogue()
OWN = """
format = 1

[[risk]]
id = "ACME-1"
subdomain = "1.1"
name = "CV scores break our agreement with the works council"
description = "Recruitment software that scores and ranks job applicants was excluded by the 2024 agreement."
severity = "HIGH"
harm = "rights"
needs = ["hiring"]

[[action]]
id = "ACME-A1"
nist = "GOVERN 1.1"
text = "Ask the works council."
treats = ["ACME-1", "RISK0001"]
"""


def test_it_is_large_and_covers_every_subdomain_for_any_system():
    assert len(CATALOGUE.risks) >= 300
    assert len(CATALOGUE.actions) >= 500
    assert len(wording("subdomain", "en")) == 24
    assert {risk.subdomain for risk in CATALOGUE.risks if not risk.needs} == set(wording("subdomain", "en"))


def test_every_action_has_one_of_nists_ids():
    assert len(nist_ids()) == 72 + 212
    assert {action.nist for action in CATALOGUE.actions} <= nist_ids()


def test_actions_of_the_generative_profile_need_a_generative_system():
    assert [a.id for a in CATALOGUE.actions if "-" in a.nist and "generates" not in a.needs] == []


def test_each_risk_has_actions_under_three_functions_for_every_system_that_it_suits():
    for risk in CATALOGUE.risks:
        for least in map(set, product(*risk.groups)):
            traits = least | ({"generates"} if least & {"chat", "media"} else set())
            actions = [CATALOGUE.actions[number] for number in CATALOGUE.treating[risk.id]]
            assert len({action.function for action in actions if action.suits(traits)}) >= 3, (risk.id, traits)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_two_entries_nearly_repeat(language):
    risks = {risk.id: words(risk.text(language)) for risk in CATALOGUE.risks}
    actions = {action.id: words(in_language(action.text, language)) for action in CATALOGUE.actions}
    for texts in (risks, actions):
        assert [(a, b) for a, b in combinations(texts, 2) if overlap(texts[a], texts[b]) >= 0.7] == []


def test_a_users_catalogue_is_added_and_read_again_when_it_changes(make_engine, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_bytes(b"\xef\xbb\xbf" + OWN.replace("\n", "\r\n").encode())
    engine = make_engine(risk_catalogue=tmp_path, embedding_provider="fake", cache_dir=tmp_path / "cache")
    result = engine.assess_risk(HIRING)
    assert [item.action for item in result.rmf_recommendations["ACME-1"]] == ["Ask the works council."]
    assert "ACME-1" not in engine.assess_risk(CREDIT, top_k=100).rmf_recommendations
    path.write_text(OWN.replace("Ask the", "Write to the"))
    assert engine.assess_risk(HIRING).rmf_recommendations["ACME-1"][0].action == "Write to the works council."
    assert len(list((tmp_path / "cache" / "indexes").iterdir())) == 4


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_users_catalogue_reads_the_same_however_it_was_saved(tmp_path, encoding):
    wording = "Consulter le comité d’entreprise."
    (tmp_path / "ours.toml").write_text(OWN.replace("Ask the works council.", wording), encoding, newline="\r\n")
    assert in_language(load_catalogue(tmp_path / "ours.toml").actions[-1].text, "fr") == wording


def test_a_severity_can_be_written_as_a_findings_is(tmp_path):
    (tmp_path / "ours.toml").write_text(OWN.replace("HIGH", "high"))
    assert load_catalogue(tmp_path / "ours.toml").risks[-1].severity == "HIGH"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("GOVERN 1.1", "GOVERN 9.9", "GOVERN 9.9 is neither"),
        ('"1.1"', '"8.1"', "8.1 is not one of"),
        ('["hiring"]', '["hireing"]', "hireing is not one of"),
        ('"RISK0001"', '"RISK9999"', "treats RISK9999"),
        ('"ACME-A1"', '"RMF0001"', "two entries with the id RMF0001"),
        ('["ACME-1", ', "[", "no action of the risk catalogue treats ACME-1"),
        ("format = 1", "format = 2", "format"),
        ("[[risk]]", "[[risk]", "ours.toml"),
    ],
)
def test_a_wrong_catalogue_names_its_fault(make_engine, tmp_path, right, wrong, message):
    (tmp_path / "ours.toml").write_text(OWN.replace(right, wrong))
    result = make_engine(risk_catalogue=tmp_path / "ours.toml").assess_risk(HIRING)
    assert result.status == "failed"
    assert message in result.errors[0]
