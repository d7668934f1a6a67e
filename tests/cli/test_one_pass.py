"""The real features, from a user's file to the one that they pass on."""

import json
from functools import partial

import docx
import openpyxl

from tests.documents.files import saved, xlsx


def test_the_moderators_whole_job(run, tmp_path):
    rows = [
        ["ID", "Auteur", "Titre", "Contenu"],
        ["007", "A. Roux", "Bancs", "Il faut des bancs dans le le parc de la commune. Appelez le 06 11 22 33 44."],
        ["008", "B. Kaci", "", "Le maire est un connard, écrivez à colere@example.org"],
    ]
    saved(tmp_path, "export.xlsx", xlsx(Export=rows))
    done = run("validate", "export.xlsx", "--anonymize", "--correct", "--output", "reviewed.xlsx")
    assert (done.status, done.out) == (1, "")
    assert '--drop-column "Auteur"' in done.err

    header, *values = openpyxl.load_workbook(tmp_path / "reviewed.xlsx").active.values
    first, second = (dict(zip(header, row, strict=True)) for row in values)
    assert (header[:4], first["ID"], second["verdict"]) == (tuple(rows[0]), "007", "reject")
    assert first["publishable_text"] == "Il faut des bancs dans le parc de la commune. Appelez le [TELEPHONE_1]."
    assert first["category"]
    assert "connard" in second["reasons"]
    assert "example.org" not in str(values)
    assert "22 33" not in str(values)


class Parrot:
    """Stands in for a translator, and notes what it is given."""

    def __init__(self):
        self.heard = []

    def translate(self, sentences, source, target):
        self.heard += sentences
        return [
            [sentence.replace("Appelez", "Call").replace("demain matin", "tomorrow morning")] for sentence in sentences
        ]

    def version(self, source, target):
        return "parrot"


def test_what_is_translated_is_the_masked_text(run, make_engine, monkeypatch):
    parrot = Parrot()
    monkeypatch.setattr("evenhand.cli.review.Evenhand", partial(make_engine, {"translator": parrot}))
    request = ["validate", "--lang", "fr", "--text", "Appelez 06 11 22 33 44 demain matin.", "--anonymize"]
    result = json.loads(run(*request, "--translate", "en", "--format", "json").out)
    assert result["translated"] == "Call [TELEPHONE_1] tomorrow morning."
    assert "22 33" not in str(parrot.heard)
    assert run(*request, "--translate", "fr", "--format", "plain").out == "Appelez [TELEPHONE_1] demain matin.\n"


def test_the_recruiters_advert_comes_back_with_comments(run, tmp_path):
    word = docx.Document()
    word.add_paragraph("We want a young salesman.")
    word.save(tmp_path / "advert.docx")
    assert run("bias", "advert.docx", "-o", "reviewed.docx").status == 1
    assert any("salesperson" in comment.text for comment in docx.Document(tmp_path / "reviewed.docx").comments)


def test_a_masked_text_file_holds_only_the_text(run, tmp_path):
    saved(tmp_path, "note.txt", "Write to help@example.org today.\r\n")
    run("anonymize", "note.txt", "-o", "masked.txt")
    assert (tmp_path / "masked.txt").read_bytes() == b"Write to [EMAIL_1] today.\r\n"
