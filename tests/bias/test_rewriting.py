import pytest

from evenhand import Document, Finding
from evenhand.features.bias.rewriting import rewrite, with_capitals_of


@pytest.mark.parametrize(
    ("language", "text", "replacements", "expected"),
    [
        ("en", "a young, energetic seller", {"young": ""}, "an energetic seller"),
        ("en", "a keen, young seller", {"young": ""}, "a keen seller"),
        ("en", "a keen and young seller", {"young": ""}, "a keen seller"),
        ("en", "a keen, young and able seller", {"young": ""}, "a keen and able seller"),
        ("en", "You are keen and young.", {"young": ""}, "You are keen."),
        ("en", "Hello. Young people apply.", {"Young": ""}, "Hello. People apply."),
        ("en", "a young, attractive usher", {"young": "", "attractive": ""}, "an usher"),
        ("en", "An alderman spoke", {"alderman": "councillor"}, "A councillor spoke"),
        ("en", "a fireman", {"fireman": "honest firefighter"}, "an honest firefighter"),
        ("en", "an air hostess", {"air hostess": "useful attendant"}, "a useful attendant"),
        ("fr", "une équipe jeune et soudée", {"jeune": ""}, "une équipe soudée"),
        ("fr", "un poste de jeune ingénieur", {"jeune": ""}, "un poste d'ingénieur"),
        ("fr", "un poste d’hôtesse", {"hôtesse": "chargé d'accueil"}, "un poste de chargé d'accueil"),
        ("fr", "aider l'handicapé", {"handicapé": "personne handicapée"}, "aider la personne handicapée"),
        ("fr", "Une équipe jeune !", {"jeune": ""}, "Une équipe !"),
    ],
)
def test_the_words_round_a_replacement_are_mended(language, text, replacements, expected):
    details = {"type": "age", "severity": "low", "explanation": "", "source": "test"}
    findings = [
        Finding.at(Document(text), "text", text.index(old), text.index(old) + len(old), replacement=new, **details)
        for old, new in replacements.items()
    ]
    assert rewrite(text, findings, language) == expected


@pytest.mark.parametrize(("old", "new"), [("chairman", "chair"), ("Chairman", "Chair"), ("CHAIRMAN", "CHAIR")])
def test_a_replacement_keeps_the_capitals(old, new):
    assert with_capitals_of(old, "chair") == new
