"""What is done about a model that loses, invents or copies."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand import EvenhandError
from evenhand.features.translation.literals import is_intact
from tests.translation.scripted import Scripted

ENGLISH = "We would like more benches in the market square."
FRENCH = "Nous voudrions davantage de bancs sur la place du marché."


@pytest.mark.parametrize(
    ("original", "translation", "intact"),
    [
        ("1,500.50 euros", "1\u202f500,50 euros", True),
        ("2 000 000 habitants", "2,000,000 people", True),
        ("at 14:30", "à 14h30", True),
        ("2.5 km", "25 km", False),
        ("à 14h", "at 2 pm", False),
        ("3 bancs et 3 arbres", "3 benches and trees", False),
        ("des bancs", "2 benches", False),
        ("le 03/04/2026", "on 04/03/2026", False),
        ("[PERSONNE_1] et [PERSONNE_2]", "[PERSONNE_2] and [PERSONNE_1]", True),
        ("[PERSONNE_1]", "[PERSON_1]", False),
        ("voir https://a.fr/plan.", "see https://a.fr/plan", True),
        ("voir ville.fr/plage", "see ville.fr/beach", False),
        ("à mairie@ville.fr", "to town@ville.fr", False),
    ],
)
def test_what_counts_as_intact(original, translation, intact):
    assert is_intact(original, translation) is intact


def test_the_best_offer_that_keeps_the_numbers_is_taken(make_engine):
    translator = Scripted(lambda _: ["Plantez 20 arbres.", "Plantez 200 arbres."])
    assert make_engine({"translator": translator}).translate("Plant 200 trees.").translated == "Plantez 200 arbres."


@given(
    st.lists(st.sampled_from(["the trees", "[PERSONNE_1]", "42", "https://a.org/b.c", "X1", ",", "\n", "🙂", "a@b.fr"]))
)
def test_literals_survive_a_model_that_drops_every_one(make_engine, parts):
    translator = Scripted(lambda sentence: [f"mot {re.sub(r'X?[0-9]+', '', sentence)}"])
    text = " ".join(["Look at", *parts])
    result = make_engine({"translator": translator}).translate(text, lang="en")
    assert result.status == "success"
    assert is_intact(text, result.translated)
    assert result.translated.count("\n") == text.count("\n")


def test_markup_keeps_its_words(make_engine):
    def offer(sentence):
        return ["le marché X1X2"] if "X1" in sentence else [{"See the": "Voir le", "market": "marché"}[sentence]]

    result = make_engine({"translator": Scripted(offer)}).translate("See the <b>market</b>", lang="en")
    assert result.translated == "Voir le <b>marché</b>"


@pytest.mark.parametrize("offer", [lambda sentence: [sentence], lambda sentence: [sentence.upper()], lambda _: []])
@pytest.mark.parametrize("text", [ENGLISH, "More benches"])
def test_the_input_is_never_returned_as_a_translation(make_engine, offer, text):
    result = make_engine({"translator": Scripted(offer)}).translate(text, lang="en")
    assert (result.status, result.translated) == ("failed", None)


def test_a_sentence_left_untranslated_makes_the_result_partial(make_engine):
    translator = Scripted(lambda sentence: [FRENCH] if sentence == ENGLISH else [])
    result = make_engine({"translator": translator}).translate(f"{ENGLISH} And a fountain.")
    assert (result.status, result.not_checked, result.outcome) == ("partial", ["some sentences"], "partly translated")


@pytest.mark.parametrize(("text", "why"), [(ENGLISH, "already in 'en'"), ("https://a.org 12", "no words")])
def test_nothing_to_translate_is_no_translation_and_no_failure(make_engine, text, why):
    result = make_engine({"translator": Scripted()}).translate(text, target="en")
    assert (result.status, result.translated) == ("success", None)
    assert why in result.warnings[0]


@pytest.mark.parametrize(
    ("text", "options", "direction"),
    [
        (ENGLISH, {}, ("en", "fr")),
        (FRENCH, {}, ("fr", "en")),
        (ENGLISH, {"lang": "fr-CA"}, ("fr", "en")),
        (ENGLISH, {"lang": "fr", "source": "English", "target": "DE"}, ("en", "de")),
        ("Wir möchten mehr Bänke auf dem Marktplatz und einen neuen Spielplatz haben.", {}, ("de", "en")),
    ],
)
def test_the_direction(make_engine, text, options, direction):
    translator = Scripted()
    result = make_engine({"translator": translator}).translate(text, **options)
    assert (result.source_language, result.target_language) == translator.asked[0][1:] == direction


def test_a_target_that_is_no_language_code_is_refused(engine):
    with pytest.raises(EvenhandError, match="language code"):
        engine.translate(ENGLISH, target="../other")


def test_a_long_sentence_is_cut_and_a_repeated_one_is_translated_once(make_engine):
    translator = Scripted()
    text = " ".join(f"tree{chr(97 + at % 26)}{chr(97 + at // 26)}" for at in range(600))
    first, second = make_engine({"translator": translator}).run("translate", [text, text], source="en")
    assert max(len(sentence) for sentence, *_ in translator.asked) <= 400
    assert " ".join(sentence for sentence, *_ in translator.asked) == text
    assert first.translated.replace("TR ", "") == text
    assert second.translated == first.translated
