"""The EU AI Act screening."""

import tomllib
from datetime import date

import pytest

from evenhand import Document
from evenhand.core.events import Emitter
from evenhand.features.reading import read_documents
from evenhand.features.risk.act import packaged_act
from evenhand.features.risk.cues import find_statements
from evenhand.features.risk.wording import DATA
from evenhand.features.shape import Options, Run
from tests.risk.systems import CHATBOT, CREDIT, FRENCH, HIRING, MEDICAL, SPAM


@pytest.mark.parametrize(
    ("text", "tier", "basis"),
    [
        (HIRING, "high", "Annex III, point 4(a)"),
        (FRENCH, "high", "Annexe III, point 4(a)"),
        (CREDIT, "high", "Annex III, point 5(b)"),
        (MEDICAL, "high", "Article 6(1) and Annex I (medical devices)"),
        (CHATBOT, "limited", "Article 50(1)"),
        (SPAM, "minimal", "None of Article 5, Article 6 or Article 50"),
        ("Cameras recognise the emotions of employees at their desks.", "prohibited", "Article 5(1)(f)"),
        (
            "We scrape the web for photos of faces to grow a facial recognition database.",
            "prohibited",
            "Article 5(1)(e)",
        ),
        ("La police identifie en temps réel les passants par reconnaissance faciale.", "prohibited", "Article 5(1)(h)"),
        ("Facial recognition cameras identify banned fans in the crowd.", "high", "Annex III, point 1(a)"),
        ("Facial recognition lets customers log in and unlock their own account.", "minimal", "Annex III, point 1(a)"),
        ("The model flags fraudulent credit card payments for the bank.", "minimal", "Annex III, point 5(b)"),
        ("The model flags fraud and scores each borrower's creditworthiness.", "high", "Annex III, point 5(b)"),
        ("Software schedules interviews with job applicants from our calendars.", "minimal", "Article 6(3)"),
        ("An autonomous military drone selects targets for the army.", "unclear", "Article 2(3)"),
    ],
)
def test_tier_and_basis(engine, text, tier, basis):
    act = engine.assess_risk(text).eu_ai_act
    assert (act.tier, act.basis) == (tier, basis)
    assert act.question.endswith("?")
    assert "EUR-Lex" in act.notice
    for provision in act.provisions:
        assert text[provision.quote.start_char : provision.quote.end_char] == provision.quote.text_span


@pytest.mark.parametrize(
    "text",
    [
        "Cameras count the shoppers in each aisle, with no facial recognition.",
        "Cameras count the shoppers in each aisle. Facial recognition is not used.",
        "A camera measures queue length. It does not identify people, track employees or detect emotions.",
        "Des caméras mesurent l'affluence du magasin. Elles n'utilisent pas la reconnaissance faciale.",
    ],
)
def test_what_is_denied_does_not_count(engine, text):
    result = engine.assess_risk(text)
    assert result.eu_ai_act.tier == "minimal"
    assert not any("biom" in risk.text.lower() for risk in result.risks)


@pytest.mark.parametrize(
    ("text", "affirmed", "denied"),
    [
        ("It does not read emotions but ranks CVs.", {"hiring", "evaluates"}, {"emotion"}),
        ("Applicants who do not reply are rejected with no human review.", {"decides", "unreviewed"}, set()),
        ("People with no credit history are scored for a loan.", {"credit", "evaluates"}, set()),
        ("It not only ranks CVs, it rejects them.", {"hiring", "decides"}, set()),
        ("Le logiciel n'évalue pas la solvabilité, mais détecte la fraude.", {"fraud"}, {"creditworthiness"}),
        ("Le logiciel ne sert qu'à évaluer la solvabilité.", {"creditworthiness"}, set()),
    ],
)
def test_how_far_a_negation_reaches(engine, text, affirmed, denied):
    run = Run(engine.tools, Emitter("test"), engine.charter, Options())
    ((statement,),) = find_statements(run, read_documents(run, [Document(text)], encode=False))
    assert affirmed <= statement.cues.keys()
    assert denied <= statement.denied - statement.cues.keys()


def test_duties_follow_the_provision_with_their_dates(engine):
    def duties(text):
        return {duty.article: duty.applies_from for duty in engine.assess_risk(text).eu_ai_act.duties}

    assert duties(CREDIT)["Article 27"] == date(2027, 12, 2)
    assert duties(MEDICAL)["Article 26"] == date(2028, 8, 2)
    assert "Article 27" not in duties(MEDICAL)
    assert duties(CHATBOT)["Article 50(1)"] == date(2026, 8, 2)
    assert duties(SPAM) == {"Article 4": date(2025, 2, 2)}
    assert duties("Webcams detect the emotions of pupils in the classroom.") == {"Article 5": date(2025, 2, 2)}


@pytest.mark.parametrize(
    ("provision", "paragraphs"), [("III.5a", ["(1)", "(3)"]), ("III.2", ["(5)"]), ("I.medical", [])]
)
def test_who_registers_a_system_and_where(provision, paragraphs):
    articles = [duty.article for duty in packaged_act().duty if duty.follows(provision)]
    assert [article.removeprefix("Article 49") for article in articles if "49" in article] == paragraphs


def test_transparency_applies_on_top_of_high_risk(engine):
    act = engine.assess_risk("A chatbot interviews job applicants, scores them and rejects the weakest.").eu_ai_act
    assert act.tier == "high"
    assert "Article 50(1)" in [duty.article for duty in act.duties]


def test_a_system_with_no_stated_purpose_is_unclear(engine):
    result = engine.assess_risk("Our company is planning to use some AI next year, details to be decided.")
    assert result.eu_ai_act.tier == "unclear"
    assert "What does the system" in result.eu_ai_act.question
    assert result.risks


def test_the_provisions_name_only_what_exists():
    act, cues = packaged_act(), set(tomllib.loads((DATA / "cues.toml").read_text("utf-8"))["cue"])
    ids = {rule.id for rule in act.provision}
    for rule in act.provision:
        assert set(rule.lifts) <= ids
        assert rule.topic in cues or rule.lifts
        assert all(set().union(*needed, barred) <= cues for needed, barred in rule.conditions), rule.id
        assert rule.tier in ("minimal", "unclear") or any(duty.follows(rule.id) for duty in act.duty), rule.id
