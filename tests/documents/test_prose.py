import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from evenhand.core.errors import InputError, ToolUnavailableError
from evenhand.documents.reading import files_in
from tests.documents.files import documents, pdf, saved, zipped


def test_word_gives_its_body_tables_tracked_insertions_headers_and_footers(tmp_path):
    word = docx.Document()
    paragraph = word.add_paragraph("Join ")
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>them</w:delText><w:tab/></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>us</w:t></w:r></w:ins>"))
    table = word.add_table(1, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Merged"
    word.add_paragraph("After")
    word.sections[0].header.paragraphs[0].text = "Top"
    word.sections[0].footer.paragraphs[0].text = "Bottom"
    word.save(tmp_path / "t.docx")
    assert documents(tmp_path / "t.docx")[0].text == "Join us\nMerged\nAfter\nTop\nBottom"


def test_a_pdf_joins_wrapped_lines_and_lists_a_page_without_text(tmp_path):
    (found,) = documents(saved(tmp_path, "t.pdf", pdf(["Une équipe jeune et", "dynamique.", "Écrivez."], [], ["Fin"])))
    assert found.text == "Une équipe jeune et dynamique.\nÉcrivez.\nFin"
    assert found.not_checked == ("page 2",)


def test_a_page_without_text_is_given_to_ocr_as_a_picture(tmp_path):
    path = saved(tmp_path, "t.pdf", pdf(["One."], []))
    (found,) = documents(path, ocr=lambda picture: picture[1:4].decode())
    assert (found.text, found.not_checked) == ("One.\nPNG", ())

    def missing(picture):
        raise ToolUnavailableError("install it")

    (found,) = documents(path, ocr=missing)
    assert found.not_checked == ("page 2",)
    assert "install it" in found.warnings[0]


def test_a_single_scanned_page_is_a_picture(tmp_path):
    Image.new("RGB", (60, 80), "red").save(tmp_path / "t.pdf")
    (found,) = documents(tmp_path / "t.pdf", ocr=str)
    assert Image.open(io.BytesIO(found.image)).size == (1500, 2000)


def test_a_pdf_without_any_text_fails(tmp_path):
    assert "no page has any text" in documents(saved(tmp_path, "t.pdf", pdf([])))[0].error


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_web_page_gives_what_a_reader_sees(tmp_path, encoding):
    page = (
        '<html><head><meta charset="iso-8859-1"><title>Emploi</title><style>p {}</style></head><body><!-- no -->'
        "<h1>Caf&eacute;</h1><p>Une <b>é</b>quipe\n  soudée<br>Venez</p><script>no()</script>"
        f'<img alt="Logo">{"<div>" * 400}Fond'
    )
    (found,) = documents(saved(tmp_path, "t.html", page, encoding))
    assert (found.title, found.text) == ("Emploi", "Café\nUne équipe soudée\nVenez\nLogo\nFond")


LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("t.pdf", pdf(["a"], trailer=LOCK), "encrypted"),
        ("t.docx", b"just words", "damaged"),
        ("t.docx", zipped({"word/document.xml": " " * 34 * 2**20}), "expands past"),
        ("t.doc", b"", r"save it as \.docx"),
        ("t.txt", b"\x7fELF\0\0", "binary"),
        ("t.txt", b"a" * 3000, "over the limit of 1,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_says_why(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        documents(saved(tmp_path, name, content), max_text_bytes=1000)


def test_a_folder_gives_its_readable_files_and_names_the_other_kinds(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / ".git").mkdir()
    for name in ("b.MD", "sub/a.csv", "~$b.docx", ".git/c.txt", "d.exe"):
        saved(tmp_path, name, "x")
    notes = []
    assert files_in(tmp_path, notes.append) == [tmp_path / "b.MD", tmp_path / "sub/a.csv"]
    assert ".exe" in notes[0]
