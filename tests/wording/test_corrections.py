"""What is mended, and what is left alone."""

import asyncio
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.features.wording.rules import rules

RULES = [(language, rule) for language in ("en", "fr") for rule in rules(language)]

MENDED = [
    "The comittee did not recieve our pettition. > The committee did not receive our petition.",
    "The playgorund equipmnet is broken. > The playground equipment is broken.",
    "teh bus doesnt stop here. > The bus doesn't stop here.",
    "L'ecole est tres eloignee de la mediatheque. > L'école est très éloignée de la médiathèque.",
    "Le stationement est un vrai problème. > Le stationnement est un vrai problème.",
    "On repare le toit qui a ete abime. > On répare le toit qui a été abîmé.",
    "Les enfant joue a cote de la route. > Les enfants jouent à côté de la route.",
    "Les rue est sale. > Les rues sont sales.",
    "L’eau monte et c est grave. > L’eau monte et c’est grave.",
    'Il a dit "non" hier. > Il a dit «\u00a0non\u00a0» hier.',
    "😀 Merci pour votre acceuil 😀 > 😀 Merci pour votre accueil 😀",
]
LEFT_ALONE = [
    "La déchetterie attend sa végétalisation et sa désimperméabilisation.",
    "Mme Kerlouegan vend du kouign-amann dans son penty de Trescadec, et des chocolatines.",
    "Il faut connaitre le cout de cet évènement, au cœur de l'œuvre.",
    "Devenons des consommacteurs.",
    "La mairesse use de son droit de préemption.",
    "Voir https://example.org/ecole?a=tres,b ou tres.ecole@example.org, #ecole et rapport_etude.pdf",
    "Ce projet est nuuuul, franchement c'est relou :)",
    "Le mot « acceuil » est mal écrit sur le panneau.",
    "Les habitant·es et les élu(e)s sont venus.",
    "Merci à [PERSONNE_1] pour le business plan.",
    "Our neighbours travelled to the centre to organise a colourful programme.",
    "Our neighbors traveled to the center to organize a colorful program.",
    "Mr Thier walked down the ginnel, and it's gonna be sooo good.",
    "Run `teh the the` and read example.org/recieve first.",
    "benches, bins and trees",
    "Nous étudions ce point. The council must present the evidence in detail.",
]


@pytest.mark.parametrize(("language", "rule"), RULES, ids=[rule.id for _, rule in RULES])
def test_each_rule_does_what_its_examples_say(engine, language, rule):
    for example in rule.examples:
        wrong, _, right = example.partition(" > ")
        result = engine.correct(wrong, lang=language)
        assert result.corrected == (right or wrong)
        assert rule.id in [finding.source for finding in result.findings]
    for sentence in rule.spares:
        assert engine.correct(sentence, lang=language).corrected == sentence


def test_every_list_that_a_rule_names_is_filled_in():
    assert [rule.id for _, rule in RULES if re.search(r"(?<!\(\?P)<[a-z_]+>", rule.pattern.pattern)] == []


@pytest.mark.parametrize("example", MENDED)
def test_errors_are_mended_and_the_result_is_stable(engine, example):
    wrong, right = example.split(" > ")
    assert engine.correct(wrong).corrected == right
    assert engine.correct(right).corrected == right


@pytest.mark.parametrize("text", LEFT_ALONE)
def test_names_local_words_links_and_tone_are_left_alone(engine, text):
    result = engine.correct(text)
    assert (result.corrected, result.changes) == (text, [])


@given(st.lists(st.sampled_from(" ".join(MENDED + LEFT_ALONE).split()) | st.text(max_size=3), max_size=25))
def test_the_findings_account_for_every_change(engine, words):
    result = engine.correct(" ".join(["Voici", *words]))
    text, made = result.text, [finding for finding in result.findings if finding.replacement is not None]
    for finding in reversed(made):
        text = text[: finding.start_char] + finding.replacement + text[finding.end_char :]
    assert text == result.corrected
    assert len(result.changes) == len(made)


def test_a_title_is_corrected_apart(engine):
    result = engine.correct("Il manque des bancs.", title="Securite des pietons")
    assert (result.corrected_title, result.corrected) == ("Sécurité des piétons", result.original)
    assert {finding.field for finding in result.findings} == {"title"}


def test_clarity_advice_is_not_applied(engine):
    text = "WE ALL WANT A NEW BUS STOP " + "and a bench " * 18 + "now!!!"
    result = engine.correct(text)
    assert result.corrected == text
    assert [(found.type, found.replacement) for found in result.findings] == [("clarity", None)] * 3


def test_a_word_with_two_likely_readings_is_only_pointed_out(engine):
    (finding,) = engine.correct("Ce projet deplace trop de monde.").findings
    assert finding.replacement is None
    assert set(finding.suggestion.split(", ")) == {"déplace", "déplacé"}


def test_a_charter_can_protect_a_word(engine):
    charter = engine.charter.model_copy(update={"allowed_terms": ["acceuil"]})
    assert engine.correct("Voici notre acceuil.", charter=charter).changes == []


def test_another_language_is_not_corrected(engine):
    result = engine.correct("Los vecinos piden tres bancos nuevos para la plaza del pueblo, porque hace mucho calor.")
    assert result.corrected == result.text
    assert "spelling" in result.not_checked


def test_the_command_needs_no_model(engine, cli, tmp_path):
    env = {"EVENHAND_MODEL_DIR": str(tmp_path), "EVENHAND_OFFLINE": "1"}
    done = cli("correct", "--text", "We want teh bus back.", "--format", "jsonl", env=env)
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["corrected"]) == (0, "success", "We want the bus back.")
    assert asyncio.run(engine.correct_async("We want teh bus back.")).corrected == result["corrected"]
