import csv
import os
import stat
from datetime import datetime

import openpyxl
import pytest

from evenhand.core.errors import InputError
from evenhand.documents.reading import read_file
from evenhand.render.review import Review, WriteOptions
from evenhand.render.writing import write_reviews
from tests.documents.files import documents, saved, xlsx
from tests.render.reviews import biased, validated


def reviews_of(path, **extra):
    for source in read_file(path):
        at_fault = ["idiot"] * ("idiot" in source.document.text)
        yield Review(source, {"validate": validated(source.document, *at_fault, category="eau")}, extra)


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=";"))


def test_csv_keeps_the_users_columns_and_opens_in_french_excel(tmp_path):
    given = '\ufeffréf;remarque;category\r\n007;"Guichet fermé ;\r\nquel idiot";x\r\n008;Très aimable;y\r\n'
    output = tmp_path / "out.csv"
    write_reviews("validate", reviews_of(saved(tmp_path, "in.csv", given), decision="publish"), output)
    assert output.read_bytes().startswith("\ufeffréf;remarque;category;verdict;reasons;evenhand_category;".encode())
    assert [
        (row["réf"], row["remarque"], row["category"], row["verdict"], row["decision"]) for row in csv_rows(output)
    ] == [
        ("007", "Guichet fermé ;\r\nquel idiot", "x", "reject", "publish"),
        ("008", "Très aimable", "y", "accept", "publish"),
    ]
    assert documents(output) == documents(tmp_path / "in.csv")


@pytest.mark.parametrize("text", ["=1+1", "+33 1", "-2+3", "@SUM(A1)", "{=1}", "<r>a & b</r>", "http://example.org"])
def test_a_cell_stays_text(tmp_path, text):
    path = saved(tmp_path, "in.csv", f"text;=head;longitude\n{text};{text};-4.53\n")
    for name in ("out.csv", "out.xlsx"):
        write_reviews("validate", reviews_of(path), tmp_path / name)
    (row,) = csv_rows(tmp_path / "out.csv")
    assert (row["'=head"], row["longitude"]) == (f"'{text}" if text[0] in "=+-@" else text, "-4.53")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [(cell.value.strip(), cell.data_type) for cell in sheet["B"]] == [("=head", "s"), (text, "s")]


def test_xlsx_has_filters_colours_and_the_users_types(tmp_path):
    day = datetime(2026, 5, 3)
    path = saved(
        tmp_path, "in.xlsx", xlsx(S=[["id", "text", "on", "votes"], ["007", "idiot", day, 3], [2, "ok", day, 0]])
    )
    write_reviews("validate", reviews_of(path), tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [row[:5] for row in sheet.values][1:] == [("007", "idiot", day, 3, "reject"), (2, "ok", day, 0, "accept")]
    assert sheet.auto_filter.ref == sheet.dimensions
    assert len({sheet[cell].fill.fgColor.rgb for cell in ("D2", "E2", "E3")}) == 3


def test_a_text_too_long_for_excel_is_cut_in_plain_sight(tmp_path):
    notes = []
    write_reviews(
        "bias", [biased("\x07" + "😀" * 20_000)], tmp_path / "o.xlsx", options=WriteOptions(notify=notes.append)
    )
    assert openpyxl.load_workbook(tmp_path / "o.xlsx").active["B2"].value.endswith("😀 […]")
    assert "32,767" in notes[0]


def test_columns_that_only_later_rows_have_are_kept(tmp_path):
    path = saved(tmp_path, "in.jsonl", '{"text": "a"}\n{"text": "b", "town": "Brest", "age": 3}\n')
    write_reviews("validate", reviews_of(path), tmp_path / "out.csv", options=WriteOptions(drop_columns=["AGE"]))
    rows = csv_rows(tmp_path / "out.csv")
    assert [row["town"] for row in rows] == ["", "Brest"]
    assert "age" not in rows[0]


def test_a_misspelt_column_to_drop_writes_nothing(tmp_path):
    path = saved(tmp_path, "in.csv", "text;email\na;b\n")
    with pytest.raises(InputError, match='no column "emial"'):
        write_reviews("validate", reviews_of(path), tmp_path / "out.csv", options=WriteOptions(["emial"]))
    assert list(tmp_path.iterdir()) == [path]


def test_a_failure_leaves_the_earlier_output_as_it_was(tmp_path):
    def failing():
        yield biased("a")
        raise KeyboardInterrupt

    output = saved(tmp_path, "out.jsonl", "earlier")
    with pytest.raises(KeyboardInterrupt):
        write_reviews("bias", failing(), output)
    assert (output.read_text(), list(tmp_path.iterdir())) == ("earlier", [output])


def test_a_new_file_has_normal_permissions_and_a_replaced_one_keeps_its_own(tmp_path):
    normal, output = saved(tmp_path, "normal", ""), tmp_path / "out.json"
    write_reviews("bias", [biased("a")], output)
    assert output.stat().st_mode == normal.stat().st_mode
    output.chmod(0o600)
    write_reviews("bias", [biased("a")], output)
    assert stat.S_IMODE(output.stat().st_mode) == 0o600


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_reviews("bias", [biased("a")], pipe, "plain")
    assert (os.read(reader, 9), pipe.is_fifo()) == (b"a\n", True)
    os.close(reader)
