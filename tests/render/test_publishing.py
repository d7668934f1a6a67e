import json
import zipfile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.core.document import Document
from evenhand.core.finding import Finding
from evenhand.core.result import Result
from evenhand.core.source import Source
from evenhand.documents.reading import read_file
from evenhand.render.publishing import publishable, publishable_document
from evenhand.render.review import Review, WriteOptions
from evenhand.render.view import view_of
from evenhand.render.writing import write_reviews
from tests.documents.files import saved
from tests.render.reviews import corrected, masked, validated

PADDING = "ce projet est vraiment le plus mauvais que la ville ait vu, dit-on de"
TEXT = f"Maelle Kerbrat est une idiote, apelez le 06 11 22 33 44 : {PADDING} Tugdual Lozachmeur"
MASKS = {"Maelle Kerbrat": "[PERSONNE_1]", "06 11 22 33 44": "[TELEPHONE_1]", "Tugdual Lozachmeur": "[PERSONNE_2]"}
PUBLISHED = f"[PERSONNE_1] est une idiote, appelez le [TELEPHONE_1] : {PADDING} [PERSONNE_2]"
SECRETS = ("Maelle", "Maëlle", "Kerbrat", "11 22", "Tugdual", "Lo…", "Lozach")
PUBLISHING = ("text", "plain", "csv", "tsv", "xlsx", "html", "docx", "sarif")


def review_of(source):
    document = source.document
    # The findings quote half a name, half a number, and a name that the quotation cuts short.
    at_fault = ("Kerbrat est une idiote", "apelez le 06 11 22", f"{PADDING} Tugdual Lozachmeur")
    results = {
        "validate": validated(document, *at_fault),
        "anonymize": masked(document, MASKS),
        "correct": corrected(document, {"Maelle": "Maëlle", "apelez": "appelez"}),
    }
    return Review(source, results)


def written(folder, output_format, reviews, **options):
    """Everything in the file, the parts of an archive included."""
    path = folder / "out"
    write_reviews("validate", reviews, path, output_format, WriteOptions(**options))
    if not zipfile.is_zipfile(path):
        return path.read_text(encoding="utf-8")
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode(errors="replace") for name in archive.namelist())


@pytest.fixture
def row(tmp_path):
    content = f"id;title/fr;body/fr;body/machine_translations/en\n1;Maelle Kerbrat;{TEXT};Maelle Kerbrat is\n"
    return next(read_file(saved(tmp_path, "in.csv", content)))


@pytest.mark.parametrize("output_format", PUBLISHING)
def test_a_file_made_with_masking_holds_no_original(tmp_path, row, output_format):
    content = written(tmp_path, output_format, [review_of(row)])
    assert [secret for secret in SECRETS if secret in content] == []
    assert PUBLISHED in content or output_format == "sarif"


@pytest.mark.parametrize("output_format", PUBLISHING)
def test_a_text_that_could_not_be_masked_is_withheld(tmp_path, row, output_format):
    review = review_of(row)
    review.results["anonymize"].status, review.results["anonymize"].findings = "failed", []
    content = written(tmp_path, output_format, [review])
    assert [secret for secret in SECRETS if secret in content] == []
    assert publishable_document(row.document, review.results).error


def test_a_slipped_row_shows_none_of_its_cells(tmp_path):
    _, source = read_file(saved(tmp_path, "in.csv", "id,text,town\n1,a,b\n2,Ask, Maelle Kerbrat,Brest\n"))
    results = {"validate": validated(source.document, status="failed"), "anonymize": masked(source.document, {})}
    assert "Kerbrat" not in written(tmp_path, "csv", [Review(source, results)])


def test_a_masked_word_file_keeps_no_property_and_no_name_in_its_own_name(tmp_path):
    word = docx.Document()
    word.add_paragraph(TEXT)
    word.core_properties.author = "Maelle Kerbrat"
    word.save(path := tmp_path / "cv_maelle_kerbrat.docx")
    for output_format in ("docx", "html", "csv"):
        assert "kerbrat" not in written(tmp_path, output_format, map(review_of, read_file(path))).lower()


def test_json_keeps_the_originals_beside_the_publishable_text(tmp_path, row):
    (result,) = json.loads(written(tmp_path, "json", [review_of(row)]))
    assert (result["text"], result["publishable_text"], result["verdict"]) == (TEXT, PUBLISHED, "reject")
    assert result["entity_mapping"]["[PERSONNE_1]"] == "Maelle Kerbrat"


def test_untouched_columns_that_look_personal_are_named(tmp_path):
    content = f"id;Prénom;x;y;votes;text\n1;Ana;ana@example.org;KERBRAT;3;{TEXT}\n"
    reviews, notes = [review_of(next(read_file(saved(tmp_path, "in.csv", content))))], []
    written(tmp_path, "csv", reviews, notify=notes.append)
    assert notes[0].endswith('add --drop-column "Prénom" --drop-column "x" --drop-column "y"')
    assert "example.org" not in written(
        tmp_path, "csv", reviews, notify=notes.append, drop_columns=["prenom", "x", "y"]
    )
    assert len(notes) == 1


@given(st.lists(st.integers(0, 20), min_size=4, max_size=4), st.integers(0, 20), st.integers(0, 20))
def test_wherever_a_finding_or_a_correction_falls_no_masked_letter_survives(edges, one, other):
    document = Document("abcdefghijklmnopqrst")
    (a, b, c, d), (start, end) = sorted(edges), sorted((one, other))

    def result(*spans, replacement):
        details = {"type": "x", "severity": "low", "explanation": "", "source": "", "replacement": replacement}
        return Result.of(document, findings=[Finding.at(document, "text", *span, **details) for span in spans])

    results = {
        "validate": result((start, end), replacement=None),
        "anonymize": result(*(span for span in ((a, b), (c, d)) if span[0] < span[1]), replacement="[#]"),
        "correct": result((start, end), replacement=document.text[start:end].upper()),
    }
    hidden = set(document.text[a:b] + document.text[c:d])
    assert set(publishable(results, "text").lower()) - set("[#]") == set(document.text) - hidden
    (moved,) = view_of(Review(Source(document), results)).findings
    assert set(moved.text_span) - set("[#]") == set(document.text[start:end]) - hidden
