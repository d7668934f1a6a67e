from html.parser import HTMLParser

import pytest
from hypothesis import given

from evenhand import Document
from evenhand.tools.rules.matcher import WordMatcher
from evenhand.tools.rules.protocol import Rule, RuleSet
from tests.strategies import texts

ADVERT = "We want a young, energetic salesman, a digital native who is able-bodied."


def found(result):
    return [(finding.type, finding.text_span) for finding in result.findings]


def without_tags(html):
    parser, pieces = HTMLParser(), []
    parser.handle_data = pieces.append
    parser.feed(html)
    parser.close()
    return "".join(pieces)


def test_an_advert_is_flagged_on_the_right_words(engine):
    result = engine.analyze_text(ADVERT)
    assert found(result) == [
        ("age", "young"),
        ("gender", "salesman"),
        ("age", "digital native"),
        ("disability", "able-bodied"),
    ]
    assert (result.status, result.bias_detected, result.bias_instances) == ("success", True, result.findings)
    assert '<span class="bias-gender">salesman</span>' in result.highlighted_html
    assert result.rewritten.startswith("We want an energetic salesperson")
    assert result.metadata.versions.model
    assert result.metadata.versions.rules


def test_french_is_explained_in_french(engine):
    result = engine.analyze_text("Nous recrutons un profil de moins de 30 ans pour notre agence.")
    assert {finding.type for finding in result.findings} == {"age"}
    assert "âge" in result.findings[0].explanation
    assert result.metadata.language == "fr"


@pytest.mark.parametrize(
    "text",
    [
        "Many of our customers are Muslim, and many are retired.",
        "We welcome applications from everyone, regardless of age, sex, religion or disability.",
        "It is a myth that women are too emotional to lead.",
        "The council funds young people's services.",
        "Nous recherchons une secrétaire (H/F) pour notre agence.",
        "Nous recherchons un serveur ou une serveuse pour la saison.",
        "Ce numéro est sur liste noire.",
    ],
)
def test_fair_text_is_spared(engine, text):
    result = engine.analyze_text(text)
    assert (found(result), result.bias_detected, result.rewritten) == ([], False, text)


def test_a_title_is_reviewed_at_its_own_offsets(engine):
    result = engine.analyze_text("The shop opens at nine.", title="Salesman wanted")
    assert [(f.field, f.start_char, f.end_char) for f in result.findings] == [("title", 0, 8)]
    assert result.rewritten_title == "Salesperson wanted"


def test_each_language_of_a_bilingual_text_gets_its_rules(rules_only):
    french = "Nous recrutons un profil de moins de 30 ans. Le poste est situé dans notre agence du centre-ville. "
    assert {kind for kind, _ in found(rules_only.analyze_text(french + "We are also looking for a salesman."))} == {
        "age",
        "gender",
    }


def test_a_summary_comes_with_long_text_or_on_request(rules_only):
    long = ADVERT + " The shop opens at nine." * 20
    assert rules_only.analyze_text(ADVERT).summary is None
    assert rules_only.analyze_text(long, enable_summary=False).summary is None
    assert "“salesman”" in rules_only.analyze_text(long).summary
    assert 0 < len(rules_only.analyze_text(ADVERT, enable_summary=True, summary_max_length=45).summary) <= 45


def test_without_the_model_the_rules_answer_and_say_so(rules_only):
    result = rules_only.analyze_text(ADVERT)
    assert (result.status, len(result.findings), result.not_checked) == ("partial", 4, ["implicit_bias"])
    assert "evenhand fetch" in result.errors[0]


def test_another_language_is_not_passed_as_checked(engine):
    result = engine.analyze_text("Wir suchen eine Verstärkung für unser Team in Hamburg.")
    assert (result.not_checked, result.metadata.language) == (["language"], "de")
    assert result.warnings


def test_a_failed_review_does_not_say_that_there_is_no_bias(engine):
    result = engine.analyze_text("  ")
    assert (result.status, result.bias_detected, result.risk_level) == ("failed", None, None)


def test_a_rewrite_that_brings_in_bias_is_refined_away(make_engine):
    details = {"severity": "low", "explanation": "Why.", "advice": "How."}
    careless = RuleSet(
        rules=[
            Rule(id="a", type="gender", match=["foo"], replace={"foo": "bar"}, **details),
            Rule(id="b", type="age", match=["bar"], **details),
        ]
    )

    class Careless(WordMatcher):
        def match(self, rule_set, documents):
            return super().match(careless, documents)

    result = make_engine({"rules": Careless()}).analyze_text("The foo is on the table.")
    assert (result.metadata.refinement_count, result.rewritten) == (1, "The foo is on the table.")


def test_half_an_emoji_does_not_stop_a_review(engine):
    (result,) = engine.run("bias", [Document("\ud83d We are hiring a salesman.")])
    assert "salesman" in result.model_dump_json()
    assert result.findings[0].start_char == 18


@given(text=texts, title=texts)
def test_findings_are_at_their_offsets_and_the_html_is_the_text(engine, text, title):
    result = engine.analyze_text(text + ".", title=title)
    assert (result.status, result.text, result.title) == ("success", text + ".", title)
    assert not any("dropped" in warning for warning in result.warnings)
    assert all(result.fields[f.field][f.start_char : f.end_char] == f.text_span != "" for f in result.findings)
    assert without_tags(result.highlighted_html) == result.text
