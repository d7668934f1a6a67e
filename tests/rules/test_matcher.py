import pytest

from evenhand.tools.rules.protocol import Rule, RuleSet
from evenhand.tools.rules.syntax import Parser, PatternError
from tests.rules.trying import hits_in


def found(text, *match, **fields):
    rule = Rule(id="r", type="t", severity="low", explanation="", match=match, **fields)
    return [text[hit.start : hit.end] for hit in hits_in(RuleSet(rules=[rule]), text, "fr")]


@pytest.mark.parametrize(
    "spelling",
    [
        "IMBÉCILE",
        "imbecile",
        "imbe\u0301cile",
        "imb\u200bécile",
        "i m b é c i l e",
        "i.m.b.é.c.i.l.e",
        "i*m*b*é*c*i*l*e",
        "imb*cile",
        "imb*****",
        "1mb3cile",
        "imbéciiiiile",
        "imb\u0435cile",
    ],
)
def test_a_disguise_is_seen_through_and_reported_as_typed(spelling):
    assert found(f"😀 Quel {spelling} celui-là", "imbécile") == [spelling]


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("l'âge", "Vu l’age du capitaine", ["l’age"]),
        ("able-bodied", "able\nbodied or able—bodied", ["able\nbodied", "able—bodied"]),
        ("young", "**young** and young*", ["young", "young"]),
        ("young", "a y o u n g m a n", ["y o u n g"]),
        ("con", "un concert contre un flacon", []),
        ("vendeu[r,se]", "vendeur, vendeuse, vendeurs", ["vendeur", "vendeuse"]),
        ("jeune[s]", "jeune jeunes jeunesse", ["jeune", "jeunes"]),
        ("incompét*", "incompétente", ["incompétente"]),
        ("moins de # ans", "Moins de 30ans", ["Moins de 30ans"]),
        ("très? (vieux|trop âgé)", "très vieux, trop âgé", ["très vieux", "trop âgé"]),
        ("cherche .. <jeune>", "On cherche une personne jeune", ["jeune"]),
        ("cherche .. <jeune>", "On cherche un de ces rares objets jeune", []),
        ("cherche _ jeune", "On cherche. Un jeune passe.", []),
        ("^ stop $$", "Stop ! Le stop est cassé.", ["Stop"]),
        ("voir URL", "Voir https://example.org/a?b=1.", ["Voir https://example.org/a?b=1"]),
        ("idiot", "Voir example.org/idiot ou idiot@example.org", []),
        ("# €", "50€ et 5 ans", ["50€"]),
    ],
)
def test_the_pattern_language(pattern, text, expected):
    assert found(text, pattern) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"unless": ["liste noire"]}, 1),
        ({"unless_sentence": ["nuit"]}, 1),
        ({"unless_text": ["nuit"]}, 0),
        ({"needs_sentence": ["nuit"]}, 1),
        ({"needs_text": ["nuit"]}, 2),
        ({"needs_text": ["jour"]}, 0),
    ],
)
def test_conditions_have_their_own_reach(fields, expected):
    assert len(found("Une liste noire. Une nuit noire.", "noire", **fields)) == expected


@pytest.mark.parametrize("pattern", ["(a|b", "a)", "<a", "@nowhere", "a?", "? a", "(" * 40 + "a" + ")" * 40, ""])
def test_a_bad_pattern_is_refused(pattern):
    with pytest.raises(PatternError, match="pattern"):
        Parser({}).pattern(pattern)


def test_a_pattern_that_would_make_a_regular_expression_backtrack_finishes():
    assert found("aa " * 300, " ".join(["aa?"] * 30 + ["aa"] * 30 + ["(bb|^)"])) == []


GUARDED = """
[lists]
contrast = ["but"]
[[guard]]
id = "denial"
match = ["not"]
covers = "next"
[[guard]]
id = "myth"
match = ["a myth that"]
covers = "rest"
[[guard]]
id = "report"
match = ["wrote"]
covers = "quoted"
[[rule]]
id = "r"
type = "t"
severity = "low"
match = ["cats are (lazy|not clever)"]
explanation = "."
"""


@pytest.mark.parametrize(
    ("text", "fires"),
    [
        ("Not all cats are lazy.", False),
        ("Cats are not clever.", True),
        ("It is a myth that, as people keep saying, cats are lazy.", False),
        ("It is a myth that dogs bite, but cats are lazy.", True),
        ("It is a myth that dogs bite; cats are lazy.", True),
        ("She wrote “cats are lazy” on the wall.", False),
        ("She wrote “hello” and cats are lazy.", True),
        ('"Cats are lazy"', True),
    ],
)
def test_guards_reach_only_so_far(tmp_path, text, fires):
    (tmp_path / "xx").mkdir()
    (tmp_path / "xx" / "rules.toml").write_text(GUARDED)
    assert bool(hits_in(RuleSet(tmp_path), text, "xx")) is fires
