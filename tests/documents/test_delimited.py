import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.core.errors import InputError
from evenhand.documents.options import ChoiceError
from evenhand.documents.preview import preview
from evenhand.documents.reading import read_file
from tests.documents.files import documents, saved, triples

HEADER = ("ID", "Titre", "Contenu")
ROWS = [
    ("007", "Marché d’été", "Un marché le soir, près du cœur du bourg ;\nça coûterait 300 €."),
    ("008", "Vélo", 'Des arceaux "solides", à côté de l\'école'),
]


def table(rows=(HEADER, *ROWS), delimiter=",", end="\n"):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return stream.getvalue().replace("\n", end)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, encoding, delimiter, end):
    assert triples(saved(tmp_path, "t.csv", table(delimiter=delimiter, end=end), encoding)) == ROWS


@pytest.mark.parametrize(
    "content",
    [
        "Consultation, printemps 2026\nExport du 3 mai\n\n" + table(delimiter=";"),
        "Contributions;;\n;;\n" + table(delimiter=";"),
        "sep=;\n" + table(delimiter=";"),
        table([HEADER, (), ROWS[0], ("", "", ""), ROWS[1], ()]),
        table([(" id ", "TITLE", "Body"), *ROWS]),
        table([("Identifiant", "Intitulé", "Texte de la contribution"), *ROWS]),
        table([("", *row, "", "") for row in (HEADER, *ROWS)]),
        table([HEADER, ROWS[0], HEADER, ROWS[1]]),
        table([HEADER, *ROWS, ("Total", "", "")]),
        table().rstrip(),
    ],
)
def test_what_surrounds_the_rows_changes_nothing(tmp_path, content):
    assert triples(saved(tmp_path, "t.csv", content)) == ROWS


@pytest.mark.parametrize("header", ["text\n", "Vos idées\n", ""])
def test_one_column_keeps_its_commas_and_its_first_text(tmp_path, header):
    texts = ["More benches please, near the pond.", "Fix the lights, they flicker", "Thanks, all"]
    assert [found.text for found in documents(saved(tmp_path, "t.csv", header + "\n".join(texts)))] == texts


def test_a_table_without_a_header_loses_no_row(tmp_path):
    found = documents(saved(tmp_path, "t.csv", "1;We need a night bus\n2;Open the pool on Sundays\n"))
    assert [document.text for document in found] == ["We need a night bus", "Open the pool on Sundays"]


def test_a_decidim_export_with_a_list_over_two_lines_and_machine_translations(tmp_path):
    content = (
        "id;category/id;category/name/fr;title/machine_translations/en;title/fr;endorsements/user_endorsements;"
        "body/fr;body/en;comments;original_proposal/title\n"
        '5;2;Mobilité;Bikes;Vélos;"[""Ana Roux"",\n""Ilyes Kaci""]";'
        '"<p>Des pistes &amp; des <b>arceaux</b></p><p>Voir <a href=""https://example.org/p"">ici</a></p>";;4;\n'
        "6;;;;Bus;[];;<p>A later bus</p>;0;\n"
    )
    first, second = read_file(saved(tmp_path, "t.csv", content))
    assert first.document.text == "Des pistes & des arceaux\nVoir ici (https://example.org/p)"
    assert (first.document.title, first.document.category, second.document.text) == ("Vélos", "Mobilité", "A later bus")
    assert (first.cells["comments"], first.roles["title/machine_translations/en"]) == ("4", "copy")


def test_angle_brackets_in_a_plain_cell_are_text(tmp_path):
    text = "Write <b>bold</b> if speed < 30"
    assert documents(saved(tmp_path, "t.csv", f"id,text\n1,{text}\n"))[0].text == text


@pytest.mark.parametrize(
    ("content", "candidates"),
    [
        ("id;Description;Commentaire\n1;Un parc;Bonne idée\n", ("Description", "Commentaire")),
        ("id;body/fr;body/en\n1;Un parc;A park\n", ("body/fr", "body/en")),
        ("q1;q2\nwe need more trees here;the bus is always late\n", ("q1", "q2")),
        (
            "Titre du lot;Titre du projet;Adresse du projet\nBancs;Un square;3 bis rue de la Gare\n",
            ("Titre du lot", "Titre du projet"),
        ),
    ],
)
def test_an_ambiguous_text_column_stops_and_lists_the_candidates(tmp_path, content, candidates):
    path = saved(tmp_path, "t.csv", content)
    with pytest.raises(ChoiceError, match="--text-column") as refusal:
        documents(path)
    assert refusal.value.candidates == candidates
    shown = preview(path)
    assert (shown.option, tuple(shown.candidates), len(shown.rows)) == ("text_column", candidates, 1)
    assert (
        documents(path, text_column=candidates[1].upper())[0].text == shown.rows[0][shown.columns.index(candidates[1])]
    )


def test_a_column_that_is_not_there_is_named_with_those_that_are(tmp_path):
    with pytest.raises(ChoiceError, match=r'no column "avis".*"Contenu"'):
        documents(saved(tmp_path, "t.csv", table()), text_column="avis")


def test_other_prose_is_mentioned(tmp_path):
    notes = []
    documents(saved(tmp_path, "t.csv", "text;why\nA park;we have nowhere to play\n"), notify=notes.append)
    assert 'not "why"' in notes[0]


def test_a_preview_of_an_upload_goes_by_its_name(tmp_path):
    shown = preview(saved(tmp_path, "upload", table()), name="export.csv", rows=1)
    assert (shown.columns, shown.rows) == (list(HEADER), [list(ROWS[0])])
    assert shown.guessed == {"id": "ID", "title": "Titre", "text": "Contenu"}


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ('2,"never closed', "quote is not closed"),
        ("2,one, two", "more cells"),
        ("and the rest of a text", "fewer cells"),
        ("2,", "neither a text nor a title"),
        ("2," + "x" * 900, "over the limit"),
    ],
)
def test_a_broken_row_fails_alone_with_its_line(tmp_path, broken, cause):
    content = f'id,text\n1,"a\nb"\n{broken}\n3,c\n4,"d, e"\n5,f\n'
    found = documents(saved(tmp_path, "t.csv", content), max_text_bytes=100)
    assert [document.text for document in found] == ["a\nb", "", "c", "d, e", "f"]
    assert "line 4" in found[1].error
    assert cause in found[1].error


def test_a_stray_nul_does_not_make_a_table_binary(tmp_path):
    assert triples(saved(tmp_path, "t.csv", table().replace("Vélo", "Vélo\0\0")))[0] == ROWS[0]


def test_a_file_of_every_byte_is_binary(tmp_path):
    (tmp_path / "t.csv").write_bytes(bytes(range(256)) * 4)
    with pytest.raises(InputError, match="binary"):
        documents(tmp_path / "t.csv")


def test_quotes_that_were_not_doubled_stay_in_the_text(tmp_path):
    found = documents(saved(tmp_path, "t.tsv", 'id\ttext\n1\t"Soon" is not a date\n2\tYes\n'))
    assert [document.text for document in found] == ['"Soon" is not a date', "Yes"]


@pytest.mark.parametrize(("content", "cause"), [("", "is empty"), ("id;text\n", "no rows"), (b"\x89PNG\0\0", "binary")])
def test_a_file_with_nothing_to_read_says_why(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        documents(saved(tmp_path, "t.csv", content))


@given(
    st.lists(st.text('ab é€😀,;\t|"\n', min_size=1).map(str.strip).filter(bool), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_texts_come_back(tmp_path, texts, delimiter):
    path = saved(tmp_path, "t.csv", table([("id", "text"), *enumerate(texts)], delimiter))
    assert [document.text for document in documents(path)] == texts


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "Référence;Objet;Thème;Contenu\nx@example.org;Oui;Web;Des bancs\n"),
        ("t.jsonl", '{"id": "x@example.org", "title": "Oui", "category": "Web", "text": "Des bancs"}\n'),
    ],
)
def test_a_misleading_header_can_be_set_aside(tmp_path, name, content):
    path = saved(tmp_path, name, content)
    (guessed,) = documents(path)
    (plain,) = documents(path, id_column="-", title_column="-", category_column="-")
    assert (guessed.id, guessed.title, guessed.category) == ("x@example.org", "Oui", "Web")
    assert (plain.id, plain.title, plain.category, plain.text) == (1, "", None, "Des bancs")
