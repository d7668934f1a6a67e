import json
from pathlib import Path

import pytest

from evenhand import Document, Finding
from evenhand.features.bias.rewriting import rewrite, with_capitals_of

SHARED_WITH_THE_WEB_APP = json.loads(Path(__file__).with_name("mending.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("language", "text", "replacements", "expected"),
    [
        *((language, text, {old: new}, expected) for language, text, old, new, expected in SHARED_WITH_THE_WEB_APP),
        ("en", "a young, attractive usher", {"young": "", "attractive": ""}, "an usher"),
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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She codes well for a woman, and she is punctual.", "She codes well, and she is punctual."),
        ("She codes well, for a woman, and is punctual.", "She codes well, and is punctual."),
        ("Il est très performant pour son âge et il est ponctuel.", "Il est très performant et il est ponctuel."),
        ("Pour une femme, elle négocie très bien.", "Elle négocie très bien."),
        ("We want a young,\nenergetic manager.", "We want an energetic manager."),
        ("We want a young\r\nengineer.", "We want an engineer."),
        ("We want a keen and\nyoung manager.", "We want a keen manager."),
        ("We need a young\nand keen manager.", "We need a keen manager."),
    ],
)
def test_a_deletion_leaves_the_rest_of_the_sentence_standing(rules_only, text, expected):
    assert rules_only.analyze_text(text).rewritten == expected


@pytest.mark.parametrize(
    "text",
    [
        "Candidates must be youthful.",
        "We are looking for young-looking staff.",
        "We want a **young** manager.",
        "We are looking for a (young) engineer.",
        "Nous recherchons un « jeune » cadre.",
        "Apply if you are both young and ambitious.",
        "The candidate must show that he has his licence.",
        "Nous cherchons des jeunes motivés pour ce poste.",
        "Poste en CDI pour un jeune motivé.",
        "Nous recherchons une jeune fille sérieuse.",
        "Nous recrutons de jeunes ingénieurs (H/F).",
        "Poste en CDI pour une personne à la fois jeune et dynamique.",
        "Nous cherchons un bon vendeur-conseil.",
        "Nous cherchons un serveur/barman.",
        "Nous recherchons une secrétaire expérimentée.",
    ],
)
def test_a_replacement_that_would_break_the_sentence_gives_way_to_advice(rules_only, text):
    result = rules_only.analyze_text(text)
    assert result.findings
    assert all(finding.suggestion for finding in result.findings)
    assert result.rewritten == text
