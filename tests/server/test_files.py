import csv
import io

import docx
import openpyxl
import pytest
from PIL import Image, ImageDraw

ROWS = (
    "Réf;Quartier;Titre;Contribution\r\n"
    "a1;Port;Bancs;Il faudrait des bancs près de l'église.\r\n"
    "a2;Bourg;Le maire;Ferme ta gueule, espèce de connard.\r\n"
    "a3;Port;Rappel;Écrivez-moi à jean.dupont@example.org pour le marché.\r\n"
).encode("cp1252")


def upload(api, name, content, **form):
    answer = api.post("/v1/batches/upload", files={"file": (name, content)}, data={"features": "validate", **form})
    assert answer.status_code == 202, answer.text
    return answer.json()["id"]


def test_a_french_export_comes_back_with_its_columns_and_verdicts(api):
    batch = upload(api, "C:\\Users\\Zoé\\contributions été.csv", ROWS, features=["validate", "anonymize"])
    assert api.get(f"/v1/batches/{batch}/file").status_code == 409
    api.work()
    answer = api.get(f"/v1/batches/{batch}/file")
    assert answer.headers["content-disposition"].endswith("''contributions%20%C3%A9t%C3%A9-reviewed.csv")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=";"))
    assert [(row["Réf"], row["Quartier"]) for row in rows] == [("a1", "Port"), ("a2", "Bourg"), ("a3", "Port")]
    assert [row["verdict"] for row in rows[:2]] == ["accept", "reject"]
    assert "jean.dupont" not in answer.text

    workbook = api.get(f"/v1/batches/{batch}/file", params={"format": "xlsx", "drop_column": "Quartier"})
    header = [cell.value for cell in openpyxl.load_workbook(io.BytesIO(workbook.content)).active[1]]
    assert ("Réf" in header, "Quartier" in header) == (True, False)
    for output_format, status in (("json", 200), ("html", 200), ("tsv", 200), ("sarif", 422)):
        assert api.get(f"/v1/batches/{batch}/file", params={"format": output_format}).status_code == status


def test_a_word_document_comes_back_with_comments(api):
    written, content = docx.Document(), io.BytesIO()
    written.add_paragraph("We want a young salesman.")
    written.save(content)
    direct = api.post("/v1/features/bias/upload", files={"file": ("advert.docx", content.getvalue())}).json()
    batch = upload(api, "advert.docx", content.getvalue(), features="bias")
    api.work()
    reviewed = docx.Document(io.BytesIO(api.get(f"/v1/batches/{batch}/file").content))
    assert len(list(reviewed.comments)) >= len(direct["findings"]) > 0


def test_a_preview_asks_for_the_column_that_the_upload_then_takes(api):
    table = b"one,two\nWe would like more benches here.,We would like more trees there.\n"
    file = {"file": ("survey.csv", table)}
    asked = api.post("/v1/batches/preview", files=file).json()
    assert (asked["option"], asked["candidates"], len(asked["rows"])) == ("text_column", ["one", "two"], 1)
    refusal = api.post("/v1/batches/upload", files=file, data={"features": "validate"})
    assert refusal.status_code == 422
    assert "name one with text_column" in refusal.text
    batch = upload(api, "survey.csv", table, text_column="two")
    api.work()
    assert "trees" in api.get(f"/v1/batches/{batch}/results").json()["items"][0]["result"]["text"]
    assert api.get(f"/v1/batches/{batch}/file").status_code == 200


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xlsx", b"not a workbook"), ("a.docx", b"PK\3\4"), ("a.pdf", b"%PDF-"), ("a.doc", b"old"), ("a.csv", b"")],
)
def test_a_file_that_cannot_be_read_is_refused_by_its_own_name(api, name, content):
    before = api.get("/v1/batches").json()["total"]
    answer = api.post("/v1/batches/upload", files={"file": (name, content)}, data={"features": "bias"})
    assert (answer.status_code, answer.json()["detail"].startswith(name)) == (422, True)
    assert "evenhand-" not in answer.text
    assert api.get("/v1/batches").json()["total"] == before


def test_a_table_is_not_one_document(api):
    answer = api.post("/v1/features/validate/upload", files={"file": ("rows.csv", ROWS)})
    assert (answer.status_code, "/v1/batches/upload" in answer.text) == (422, True)


def test_a_scanned_pdf_is_read_and_reported(api):
    page, content = Image.new("RGB", (600, 150), "white"), io.BytesIO()
    ImageDraw.Draw(page).text((20, 50), "We want a young salesman.", "black", font_size=40)
    page.save(content, "PDF")
    batch = upload(api, "scan.pdf", content.getvalue(), features="bias")
    api.work()
    report = api.get(f"/v1/batches/{batch}/file")
    assert (report.headers["content-type"].startswith("text/html"), "salesman" in report.text) == (True, True)


def test_personal_columns_are_named_before_and_after_the_upload(api):
    file = {
        "file": ("may.csv", "id;Auteur;Note;Quartier;Texte\n1;Anne;anne@example.org;Port;Écrire à al@example.org\n")
    }
    previewed = api.post("/v1/batches/preview", files=file).json()
    batch = api.post("/v1/batches/upload", files=file, data={"features": "anonymize"}).json()
    assert previewed["personal_columns"] == batch["personal_columns"] == ["Auteur", "Note"]
    assert batch["columns"] == ["id", "Auteur", "Note", "Quartier", "Texte"]


def test_a_single_run_gives_its_file(api):
    original, content = docx.Document(), io.BytesIO()
    original.add_heading("We want a young salesman.", 1)
    original.save(content)
    file = {"file": ("advert.docx", content.getvalue())}
    path = f"/v1/runs/{api.post('/v1/runs/upload', data={'feature': 'bias'}, files=file).json()['id']}/file"
    assert api.get(path).status_code == 409
    api.work()
    answer = api.get(path, params={"format": "docx"})
    commented = docx.Document(io.BytesIO(answer.content))
    assert (commented.paragraphs[0].style.name, len(commented.comments) > 0) == ("Heading 1", True)
    assert answer.headers["content-disposition"].endswith("advert-reviewed.docx")
    assert "salesman" in api.get(path).text
    direct = api.post("/v1/features/risk", json={"text": "A model scores loan applicants."}).json()
    register = api.get(f"/v1/runs/{direct['metadata']['run_id']}/file", params={"format": "xlsx"})
    assert openpyxl.load_workbook(io.BytesIO(register.content)).active.max_row > 1
    assert api.get(path, headers=api.key()).status_code == 404
