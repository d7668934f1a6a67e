"""A masked Word file keeps its formatting, and nothing that could name somebody."""

import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE as RELATION
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from evenhand.documents.reading import read_file
from evenhand.render.review import Review
from evenhand.render.writing import write_reviews
from tests.documents.files import documents
from tests.render.reviews import corrected, masked

MASKS = {
    "Maelle Kerbrat": "[PERSONNE_1]",
    "Tugdual": "[PERSONNE_2]",
    "3 rue Haute\nPlouhinec": "[ADRESSE_1]",
    "06 11 22 33 44": "[TELEPHONE_1]",
    "Yann": "[PERSONNE_3]",
}
HIDDEN = "Lozachmeur"
"""Only ever where no review reads."""
SPACES = nsdecls("w", "r") + ' xmlns:v="urn:schemas-microsoft-com:vml"'
BY = f'w:id="9" w:author="{HIDDEN}"'


def add(parent, xml):
    parent.extend(parse_xml(f"<w:p {SPACES}>{xml}</w:p>"))


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(code, shown):
    begin, middle, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{middle}{run(shown)}{end}"


def letter():
    word = docx.Document()
    word.styles.add_style(HIDDEN, WD_STYLE_TYPE.PARAGRAPH).font.italic = True
    word.add_heading("Une letre", 1)
    paragraph = word.add_paragraph("De Mael", style=HIDDEN)
    paragraph.add_run("le Kerbrat, en gras").bold = True
    word.add_paragraph("3 rue Haute")
    word.add_paragraph("Plouhinec, en Bretagne")
    table = word.add_table(1, 2, "Table Grid")
    table.cell(0, 1).text = "Tél.\t06 11 22 33 44"
    link = word.part.relate_to(f"mailto:{HIDDEN}@example.org", RELATION.HYPERLINK, is_external=True)
    add(
        word.add_paragraph()._p,
        f'<w:pPr><w:pPrChange {BY}><w:pPr/></w:pPrChange></w:pPr><w:bookmarkStart w:id="1" w:name="{HIDDEN}"/>'
        f'<w:hyperlink r:id="{link}" w:tooltip="{HIDDEN}">{run("Écrire")}</w:hyperlink>'
        f"<w:del {BY}><w:r><w:delText>{HIDDEN}</w:delText></w:r></w:del><w:moveFrom {BY}>{run(HIDDEN)}</w:moveFrom>"
        f"<w:ins {BY}>{run(' ici')}</w:ins>{field(f'HYPERLINK https://example.org/{HIDDEN}', ' ou là')}"
        f'<w:sdt><w:sdtPr><w:alias w:val="{HIDDEN}"/></w:sdtPr><w:sdtContent>{run(".")}</w:sdtContent></w:sdt>'
        f'<w:r><w:footnoteReference w:id="1"/></w:r><w:r><w:pict><v:shape alt="{HIDDEN}"><v:textbox><w:txbxContent>'
        f"<w:p>{run('Voir Yann')}</w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>",
    )
    notes = f'<w:footnotes {SPACES}><w:footnote w:id="1"><w:p>{run("Selon Tugdual")}</w:p></w:footnote></w:footnotes>'
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), word.part.package)
    word.part.relate_to(part, RELATION.FOOTNOTES)
    word.sections[0].header.paragraphs[0].text = "Mairie"
    add(word.sections[0].footer.paragraphs[0]._p, field("PAGE", "1"))
    Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "JPEG", comment=HIDDEN)
    word.add_picture(picture)
    word.add_comment(paragraph.runs[0], HIDDEN, author=HIDDEN)
    word.core_properties.last_modified_by = HIDDEN
    add(table._tbl.tblPr, f'<w:tblCaption w:val="{HIDDEN}"/>')
    add(word.settings.element, f'<w:docVars><w:docVar w:name="to" w:val="{HIDDEN}"/></w:docVars>')
    return word


@pytest.fixture(scope="module")
def safe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("word")
    letter().save(folder / "letter.docx")
    (source,) = read_file(folder / "letter.docx")
    results = {"anonymize": masked(source.document, MASKS), "correct": corrected(source.document, {"letre": "lettre"})}
    write_reviews("anonymize", [Review(source, results)], folder / "safe.docx")
    return folder / "safe.docx"


def content_of(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode("latin-1") for name in archive.namelist())


def test_no_part_holds_what_was_masked_or_was_never_read(safe):
    secrets = [HIDDEN, "Mael", "Kerbrat", "Tugdual", "Haute", "Plouhinec", "11 22", "Yann", "example.org"]
    given, written = content_of(safe.with_name("letter.docx")), content_of(safe)
    assert [secret for secret in secrets if secret in given and secret not in written] == secrets


def test_it_reads_as_the_publishable_text(safe):
    assert documents(safe)[0].text.split("\n") == [
        "Une lettre",
        "De [PERSONNE_1], en gras",
        "[ADRESSE_1]",
        ", en Bretagne",
        "Tél.\t[TELEPHONE_1]",
        "Écrire ici ou là.",
        "Voir [PERSONNE_3]",
        "Mairie",
        "1",
        "Selon [PERSONNE_2]",
    ]


def test_styles_tables_margins_and_page_numbers_stay(safe):
    word = docx.Document(safe)
    heading, signed, *_ = word.paragraphs
    assert (heading.style.name, signed.style.font.italic) == ("Heading 1", True)
    assert [run.text for run in signed.runs if run.bold] == [", en gras"]
    assert (word.tables[0].style.name, word.tables[0].cell(0, 1).text) == ("Table Grid", "Tél.\t[TELEPHONE_1]")
    assert word.sections[0].header.paragraphs[0].text == "Mairie"
    assert word.sections[0].footer.paragraphs[0]._p.xpath(".//w:instrText/text()") == ["PAGE"]
