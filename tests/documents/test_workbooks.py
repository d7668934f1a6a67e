import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from evenhand.core.errors import InputError
from evenhand.documents import workbooks
from evenhand.documents.options import ChoiceError
from evenhand.documents.preview import preview
from evenhand.documents.reading import read_file
from tests.documents.files import documents, ods, saved, triples, xls, xlsx, zipped

ROWS = [["Budget 2026"], [], ["ID", "Titre", "Contenu"], ["007", "Été", "Un banc,\nà l'ombre"], [], ["8", "", "Oui"]]
READ = [("007", "Été", "Un banc,\nà l'ombre"), ("8", "", "Oui")]
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.xlsx", xlsx(Feuil1=ROWS)),
        ("t.xls", xls([*ROWS[:-1], [8.0, "", "Oui"]])),
        ("t.ods", ods(ROWS)),
        ("renamed.xls", xlsx(Feuil1=ROWS)),
        ("really_text.xls", 'ID\tTitre\tContenu\n007\tÉté\t"Un banc,\nà l\'ombre"\n8\t\tOui\n'),
        ("notes_first.xlsx", xlsx(Notice=[["Read me before you sort the rows."]], Empty=[], Data=ROWS)),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_each_kind_of_workbook_gives_the_same_rows(tmp_path, name, content):
    assert triples(saved(tmp_path, name, content)) == READ


def test_numbers_identify_as_they_are_shown_and_dates_stay_dates(tmp_path):
    day = datetime(2026, 5, 3)
    book = openpyxl.load_workbook(io.BytesIO(xlsx(S=[["id", "text", "on"], [7, "a_x000D_\nb", day], [12.0, "c", day]])))
    book["S"]["A2"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    assert triples(tmp_path / "t.xlsx") == [("007", "", "a\nb"), ("12", "", "c")]
    assert [source.cells["on"] for source in read_file(tmp_path / "t.xlsx")] == [day, day]


def test_a_wrong_declared_size_cuts_nothing(tmp_path):
    with zipfile.ZipFile(io.BytesIO(xlsx(S=ROWS))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet = members["xl/worksheets/sheet1.xml"]
    assert b'ref="A1:C6"' in sheet
    members["xl/worksheets/sheet1.xml"] = sheet.replace(b'ref="A1:C6"', b'ref="A1:A1"')
    assert triples(saved(tmp_path, "t.xlsx", zipped(members))) == READ


def test_two_likely_sheets_need_a_choice(tmp_path):
    path = saved(tmp_path, "t.xlsx", xlsx(Mai=ROWS, Août=[["text"], ["Hello"]]))
    assert (preview(path).option, preview(path).sheets) == ("sheet", ["Mai", "Août"])
    for sheet in ("aout", "2"):
        assert triples(path, sheet=sheet) == [(1, "", "Hello")]
    with pytest.raises(ChoiceError, match=r'no sheet "Juin".*"Mai"'):
        documents(path, sheet="Juin")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.xlsx", xlsx(S=ROWS)[:900], "damaged"),
        ("other.xlsx", zipped({"a.txt": "a"}), "damaged"),
        ("cut.xls", COMPOUND + bytes(600), "damaged"),
        ("locked.xlsx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (
            "locked.ods",
            ods(ROWS, "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"),
            "encrypted",
        ),
        ("page.xls", b"<html><table></table></html>", "web page"),
        ("empty.xlsx", xlsx(S=[]), "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_workbook_gets_one_line(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"^[^\n]*{name}: .*{cause}[^\n]*$"):
        documents(saved(tmp_path, name, content))


def test_limits_on_the_file_and_on_what_it_expands_to(tmp_path, monkeypatch):
    path = saved(tmp_path, "t.xlsx", xlsx(S=ROWS))
    monkeypatch.setattr(workbooks, "MAX_EXPANDED_BYTES", 2 * path.stat().st_size)
    with pytest.raises(InputError, match="expands past the limit"):
        documents(path)
    with path.open("ab") as stream:
        stream.truncate(65 * 2**20)
    with pytest.raises(InputError, match="over the limit of 67,108,864 bytes"):
        documents(path)
