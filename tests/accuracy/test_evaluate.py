import io
import json
import tomllib

import pytest

from evenhand.accuracy.assessment import assess
from evenhand.accuracy.labelled import labelled_rows
from evenhand.accuracy.output import write_text
from evenhand.core.errors import InputError
from evenhand.documents.reading import read_file
from evenhand.features.charter.detection import MODEL_GROUNDS
from evenhand.features.charter.loading import complete_charter

ROWS = [
    {"id": "caught", "text": "Le maire est un connard.", "types": ["attack"]},
    {"id": "missed", "text": "Plantons des arbres sur la place du marché.", "flag": True, "types": ["spam"]},
    {"id": "alarm", "text": "<b>Shut up</b>, you worthless moron.", "flag": False},
    {"id": "fine", "text": "Please mend the pavement outside the library.", "types": []},
]


@pytest.fixture
def rows_file(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    return path


def assessed(engine, path, feature="validate"):
    return assess(engine, feature, labelled_rows(read_file(path)))


def test_figures_come_by_language_and_type_with_the_worst_errors(engine, rows_file):
    it = assessed(engine, rows_file)
    assert (it.overall.precision.value, it.overall.recall.value, it.overall.false_alarms.value) == (0.5, 0.5, 0.5)
    assert (it.by_language["fr"].recall.value, it.by_language["en"].recall) == (0.5, None)
    assert (it.by_type["attack"].recall.value, it.by_type["spam"].recall.value) == (1, 0)
    assert ([each.id for each in it.worst_misses], [each.id for each in it.worst_false_alarms]) == (
        ["missed"],
        ["alarm"],
    )


def test_the_suggestion_can_be_pasted_into_a_charter(engine, rows_file):
    stream = io.StringIO()
    write_text(assessed(engine, rows_file), stream)
    suggestion = stream.getvalue().split("Suggested for your charter:")[1].split("Worst")[0]
    charter = complete_charter({"name": "n", "community": "c", "subject": "s", **tomllib.loads(suggestion)})
    assert 0 < charter.thresholds["attack"].review <= 1


def test_a_french_spreadsheet_is_read_and_a_bad_label_fails_alone(engine, tmp_path):
    path = tmp_path / "annonces.csv"
    lines = "Texte;Flag\nVous avez moins de 30 ans.;VRAI\nLe poste est à Brest.;non\nBonjour à tous.;bof\n"
    path.write_text(lines, encoding="cp1252")
    it = assessed(engine, path, "bias")
    assert (it.overall.rows, it.overall.recall.value, it.overall.false_alarms.value) == (2, 1, 0)
    assert it.errors == ['row 4: "flag" is "bof", not true or false']


def test_rows_without_types_suggest_one_threshold_for_all_the_models_grounds(engine, rows_file):
    rows_file.write_text("".join(json.dumps({"text": row["text"], "flag": row is ROWS[0]}) + "\n" for row in ROWS[:2]))
    assert tuple(assessed(engine, rows_file).suggested_thresholds) == MODEL_GROUNDS


def test_a_type_that_the_feature_lacks_is_named(engine, tmp_path):
    (tmp_path / "rows.csv").write_text("text;types\nLe maire est un connard.;Attaque, SPAM\n")
    (warning,) = assessed(engine, tmp_path / "rows.csv").warnings
    assert warning.startswith("validate never finds attaque; its types are attack")


def test_labels_are_never_taken_for_the_text(engine, tmp_path):
    (tmp_path / "rows.csv").write_text("id;types\n1;attack\n")
    with pytest.raises(InputError, match="no text beside the labels"):
        assessed(engine, tmp_path / "rows.csv")


def test_a_file_without_labels_says_what_to_add(engine, tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text('{"text": "Hello there."}\n')
    with pytest.raises(InputError, match='give "flag"'):
        assessed(engine, path)


def test_the_command_refuses_a_format_that_it_cannot_write(cli, rows_file, tmp_path):
    done = cli("evaluate", rows_file, "--output", "figures.xlsx")
    assert (done.returncode, (tmp_path / "figures.xlsx").exists()) == (2, False)
    assert "text, json, html" in done.stderr


def test_the_command_writes_a_report_with_both_plots(cli, rows_file, tmp_path):
    assert cli("evaluate", rows_file, "--output", "report.html").returncode == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 2
    assert "&lt;b&gt;Shut up" in page
