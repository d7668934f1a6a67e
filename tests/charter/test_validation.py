import pytest
from hypothesis import given

from tests.strategies import texts


def types(result):
    return {finding.type for finding in result.findings}


@pytest.mark.parametrize(
    ("text", "ground", "words"),
    [
        ("Le maire est un connard, il bloque tout.", "attack", "connard"),
        ("Le maire est un c*nnard, il bloque tout.", "attack", "c*nnard"),
        ("Shut up, you worthless moron.", "attack", "moron"),
        ("Si tu votes ce budget, je vais te tuer.", "threat", "tuer"),
        ("Sign that permit and I will kill you.", "threat", "kill"),
        ("Immigrants are vermin and the town is full of them.", "discrimination", "vermin"),
        ("Gagnez 500 € par jour depuis chez vous, cliquez ici : www.gains.example", "spam", "Gagnez"),
    ],
)
@pytest.mark.parametrize("fixture", ["engine", "rules_only"])
def test_a_breach_is_not_accepted_and_the_author_is_told_why(request, fixture, text, ground, words):
    result = request.getfixturevalue(fixture).validate(text)
    assert any(finding.type == ground and words in finding.text_span for finding in result.findings)
    assert not result.is_valid
    assert words in result.reasoning
    assert result.violations
    assert result.scores[ground] > 0.5


@pytest.mark.parametrize(
    "text",
    [
        "Le bilan du maire sur le logement est désastreux : aucune promesse tenue en six ans.",
        "The council's parking policy is a disgrace and the mayor has failed to fix it.",
        "Le ramassage des ordures a encore pris du retard cette semaine.",
        "These parking fees are killing the shops on the high street.",
    ],
)
def test_sharp_criticism_is_accepted(engine, text):
    result = engine.validate(text)
    assert (result.verdict, result.is_valid, result.violations) == ("accept", True, [])
    assert (result.status, result.not_checked) == ("success", ["false_information"])


def test_rejected_spam_has_no_category_unless_one_is_asked_for(engine):
    spam = "Gagnez 500 € par jour depuis chez vous, cliquez ici : www.gains.example"
    result = engine.validate(spam, category="culture")
    assert (result.verdict, result.category, result.category_confidence) == ("reject", None, 0)
    assert (result.original_category, result.warnings) == ("culture", [])
    assert engine.validate(spam, categorize_spam=True).category in engine.charter.categories


def test_a_contribution_rejected_on_another_ground_keeps_its_category(engine):
    result = engine.validate("Sign that housing permit and I will kill you.")
    assert (result.verdict, result.category in engine.charter.categories) == ("reject", True)


def test_off_topic_alone_goes_to_review(engine):
    result = engine.validate("Anyone know how to beat the final boss in that new dragon video game on my console?")
    assert (types(result), result.verdict) == ({"off_topic"}, "review")


def test_what_the_charter_encourages_is_named_in_the_authors_language(engine):
    result = engine.validate("Je propose un abri à vélos devant la gare. Quand le conseil en parlera-t-il ?")
    assert {"Une proposition concrète", "Une question"} <= set(result.encouraged_aspects)


def test_an_insult_in_the_last_line_of_a_long_text_is_found(rules_only):
    text = "Le square est agréable au printemps.\n" * 3000 + "Le maire est un connard."
    result = rules_only.validate(text)
    assert [(finding.text_span, finding.end_char) for finding in result.findings] == [("connard", len(text) - 1)]


def test_without_the_model_topic_and_category_are_not_checked(rules_only):
    result = rules_only.validate("Plantons des arbres.", category="culture")
    assert (result.status, result.category) == ("partial", "culture")
    assert {"off_topic", "category"} <= set(result.not_checked)
    assert rules_only.classify("Plantons des arbres.").status == "failed"


def test_another_language_goes_to_a_person(engine):
    result = engine.validate("Die Stadt sollte mehr Bäume auf dem Marktplatz pflanzen.")
    assert (result.verdict, "language" in result.not_checked) == ("review", True)


def test_a_failed_check_is_not_valid(engine):
    assert engine.validate("").is_valid is False


@given(text=texts, title=texts)
def test_findings_are_at_their_offsets(engine, text, title):
    result = engine.validate(text + ".", title=title)
    assert result.status == "success"
    assert not any("dropped" in warning for warning in result.warnings)
    assert all(result.fields[f.field][f.start_char : f.end_char] == f.text_span != "" for f in result.findings)
