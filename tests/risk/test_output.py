"""The CSV, the workbook, the pages and the command."""

import csv
import io
from datetime import datetime
from pathlib import Path

import lxml.html
import openpyxl
import pytest

from evenhand import Document
from evenhand.core.source import Source
from evenhand.features.risk.pages import write_html
from evenhand.features.risk.workbook import write_xlsx
from evenhand.render.review import Review, WriteOptions
from evenhand.render.writing import write_reviews
from tests.risk.systems import CHATBOT, FRENCH, HIRING, RECIPE

FAIRSENSE_COLUMNS = (
    "risk_id,risk_category,risk_description,risk_severity,risk_likelihood,risk_score,"
    "rmf_id,rmf_function,rmf_category,rmf_recommendation,rmf_relevance_score"
)
ODD = f"=1+1 <script>alert(1)</script> {HIRING}"


@pytest.fixture(scope="module")
def results(engine):
    documents = [Document(ODD, id="=A1"), Document(RECIPE, id="soup"), Document(id="bad", error="unreadable")]
    return list(engine.run("risk", documents))


def test_html_table_has_fairsenses_columns(results):
    page = lxml.html.fromstring(results[0].html_table)
    assert " ".join(page.xpath("//th/text()")) == (
        "risk_id risk_category risk_description risk_severity rmf_function rmf_recommendation"
    )
    assert len(page.xpath("//tbody/tr")) == 15


def test_the_csv_is_saved_only_on_request_and_over_nothing(make_engine, tmp_path):
    engine = make_engine(output_dir=tmp_path / "out")
    assert engine.assess_risk(HIRING).csv_path is None
    assert list(tmp_path.iterdir()) == []
    saved = list(engine.run("risk", [HIRING, CHATBOT], save_csv=True, run_id="../a/b-cdefgh"))
    paths = [Path(result.csv_path) for result in saved]
    assert [path.name for path in paths] == ["risk_assessment____a_b-c.csv", "risk_assessment____a_b-c_2.csv"]
    for path, result in zip(paths, saved, strict=True):
        header, *rows = path.read_text(encoding="utf-8").splitlines()
        assert (path.parent, header, len(rows)) == (tmp_path / "out", FAIRSENSE_COLUMNS, 15)
        assert rows[0].startswith(result.risks[0].id)


def test_a_folder_that_cannot_be_written_keeps_the_register(make_engine, tmp_path):
    (tmp_path / "file").touch()
    result = make_engine(output_dir=tmp_path / "file" / "out").assess_risk(HIRING, save_csv=True)
    assert (result.status, result.csv_path, len(result.risks)) == ("partial", None, 5)


@pytest.mark.parametrize(
    ("name", "asked", "delimiter"), [("r.csv", None, ","), ("r.csv", ";", ";"), ("r.tsv", ";", "\t")]
)
def test_the_csv_has_a_row_for_every_system_and_no_formula(results, tmp_path, name, asked, delimiter):
    reviews = [Review(Source(Document()), {"risk": result}) for result in results]
    write_reviews("risk", reviews, tmp_path / name, options=WriteOptions(delimiter=asked))
    rows = list(csv.DictReader(io.StringIO((tmp_path / name).read_text("utf-8-sig")), delimiter=delimiter))
    assert [row["system"] for row in rows] == ["'=A1"] * 15 + ["soup", "bad"]
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert (rows[-2]["tier"], rows[-1]["tier"], rows[-1]["notes"]) == ("unclear", "", "unreadable")


def test_the_workbook_is_a_register_to_fill(results):
    write_xlsx(results, stream := io.BytesIO(), WriteOptions())
    book = openpyxl.load_workbook(stream)
    header, *rows = book["Risk register"].values
    assert len(rows) == 15
    assert {row[header.index(name)] for row in rows for name in ("Owner", "Status")} == {None}
    assert "In progress" in book["Risk register"].data_validations.dataValidation[0].formula1
    assert [row[1] for row in book["Systems"].values] == ["Tier", "high risk", "unclear", "failed"]
    assert datetime(2027, 12, 2) in [row[4] for row in book["Duties"].values]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)


def test_the_workbook_keeps_markup_as_text(results):
    write_xlsx([results[1].model_copy(update={"text": "<r>a & b</r>"})], stream := io.BytesIO(), WriteOptions())
    assert openpyxl.load_workbook(stream)["Systems"]["G2"].value.strip() == "<r>a & b</r>"


def test_the_report_charts_the_risks_and_keeps_text_as_text(results):
    write_html(results, stream := io.StringIO(), WriteOptions())
    page = lxml.html.fromstring(stream.getvalue())
    assert page.xpath("//script") == []
    assert ODD in page.text_content()
    assert len(page.xpath("//article")) == 3
    assert sum(int(bar.split()[0]) for bar in page.xpath("//div[@class='stack']/span/text()")) == 5
    assert "not legal advice" in page.text_content()


def test_no_results_still_make_whole_files():
    write_xlsx([], workbook := io.BytesIO(), WriteOptions())
    write_html([], page := io.StringIO(), WriteOptions())
    assert openpyxl.load_workbook(workbook).sheetnames == ["Risk register", "Systems", "Duties"]
    assert page.getvalue().rstrip().endswith("</html>")


def test_the_command_takes_a_table_and_writes_only_its_output(cli, tmp_path):
    (tmp_path / "systems.csv").write_text(f"id;description\nRH;{FRENCH}\nSAV;{CHATBOT}\n", encoding="cp1252")
    done = cli("risk", "systems.csv", "--top-k", 4, "--output", "register.xlsx")
    assert (done.returncode, done.stdout) == (0, "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["register.xlsx", "systems.csv"]
    book = openpyxl.load_workbook(tmp_path / "register.xlsx")
    assert [row[:2] for row in book["Systèmes"].values][1:] == [("RH", "haut risque"), ("SAV", "risque limité")]
    assert book["Registre des risques"].max_row == 1 + 2 * 4 * 3
