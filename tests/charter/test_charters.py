from pathlib import Path

import pytest

from evenhand.core.errors import CharterError
from evenhand.features.charter.loading import load_charter

HEAD = 'name = "Club"\ncommunity = "a video game club"\nsubject = "Video games, consoles and how to play them."\n'
CATEGORIES = """
[categories.hardware]
description = "Consoles, controllers, screens and computers"
[categories."Événements"]
description = "Tournaments, meetings and evenings out"
examples = ["Who is coming on Friday night?"]
"""


@pytest.fixture
def charter(tmp_path):
    def write(more="", head=HEAD, encoding="utf-8"):
        path = tmp_path / "charter.toml"
        path.write_text(head + more, encoding=encoding)
        return path

    return write


def test_the_default_has_seven_categories_and_names_no_town():
    default = load_charter()
    assert len(default.categories) == 7
    assert "audierne" not in default.model_dump_json().lower()


def test_the_example_charter_adds_a_rule_of_its_own(engine):
    audierne = Path(__file__).parents[2] / "examples" / "audierne.toml"
    result = engine.validate("Pour un port propre, votez pour notre liste en mars.", charter=audierne)
    assert ("electioneering", "votez pour notre liste") in [(f.type, f.text_span) for f in result.findings]
    assert "campagne électorale" in result.reasoning
    assert result.metadata.versions.charter != engine.charter.version


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("oops\n", "not valid TOML.*line 4"),
        ("colour = 1", "colour"),
        ("format = 2", "format"),
        ("[thresholds.attack]\nreview = 0.9\nreject = 0.5", "thresholds.attack: review must not be above reject"),
        ('[rules.mine]\ndescription = "No."', "rules.mine needs patterns"),
        ('[rules.mine]\ndescription = "No."\npatterns = ["(a|b"]', r'rules.mine: pattern "\(a\|b"'),
        ("[categories.a]\nexamples = []", "categories.a.description"),
        ("rules = 3", "rules"),
    ],
)
def test_a_bad_charter_names_the_file_and_the_cause(charter, more, cause):
    with pytest.raises(CharterError, match=rf"charter\.toml: .*{cause}"):
        load_charter(charter(more))


def test_a_missing_charter_is_named(tmp_path):
    with pytest.raises(CharterError, match=r"nowhere\.toml"):
        load_charter(tmp_path / "nowhere.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_charter_saved_by_notepad_reads_the_same(charter, encoding):
    assert load_charter(charter(CATEGORIES)) == load_charter(charter(CATEGORIES, encoding=encoding))


def test_the_subject_is_the_charters_own(engine, charter):
    text = "Anyone know how to beat the final boss in that new dragon video game on my console?"
    assert engine.validate(text, charter=charter(CATEGORIES)).verdict == "accept"


@pytest.mark.parametrize("more", ['allowed_terms = ["le gros Connard"]', "[rules.attack]\nenabled = false"])
def test_a_charter_can_allow_a_term_or_drop_a_rule(rules_only, charter, more):
    text = "Ce soir on joue Le Gros Connard au théâtre."
    assert rules_only.validate(text).findings
    assert rules_only.validate(text, charter=charter(more)).findings == []


def test_a_charter_can_silence_a_bias_rule(engine, charter):
    (finding,) = engine.analyze_text("We are hiring a salesman.").findings
    silencing = charter(f'silenced_rules = ["{finding.source}"]')
    assert engine.analyze_text("We are hiring a salesman.", charter=silencing).findings == []


def test_any_charters_categories_work_from_their_descriptions(engine, charter):
    path = charter(CATEGORIES)
    assert engine.classify("My controller no longer connects to the console.", charter=path).category == "hardware"
    assert engine.classify("On organise un tournoi samedi soir ?", charter=path).category == "Événements"


@pytest.mark.parametrize(
    ("text", "given", "category", "original"),
    [
        ("Il faut construire des logements sociaux et encadrer les loyers.", None, "logement", None),
        ("Il faut construire des logements sociaux et encadrer les loyers.", "culture", "logement", "culture"),
        ("Il faut construire des logements sociaux et encadrer les loyers.", "Divers", "logement", "Divers"),
        ("Un festival de musique organisé par les lycéens.", "Jeunesse", "jeunesse", None),
        ("Un festival de musique organisé par les lycéens.", "culture", "culture", None),
        ("Planter des haies pour la biodiversité.", "Écologie", "ecologie", None),
    ],
)
def test_an_authors_category_is_changed_only_when_we_are_sure(engine, text, given, category, original):
    for result in (engine.classify(text, category=given), engine.validate(text, category=given)):
        assert (result.category, result.original_category) == (category, original)
