import json

import docx
import lxml.html
import pytest
from docx.oxml.ns import qn

from evenhand.core.document import Document
from evenhand.core.source import Source
from evenhand.documents.reading import read_file
from evenhand.render.review import Review
from evenhand.render.writing import write_reviews
from tests.documents.files import documents, saved
from tests.render.reviews import biased, corrected, validated


def commented_words(word):
    words, inside = {}, set()
    for element in word.element.body.iter():
        if element.tag == qn("w:commentRangeStart"):
            inside.add(int(element.get(qn("w:id"))))
        elif element.tag == qn("w:commentRangeEnd"):
            inside.remove(int(element.get(qn("w:id"))))
        elif element.tag == qn("w:r"):
            words |= {number: words.get(number, "") + element.text for number in inside}
    return [(words[comment.comment_id], comment.text) for comment in word.comments]


def test_word_comes_back_with_its_formatting_and_a_comment_on_each_finding(tmp_path):
    word = docx.Document()
    paragraph = word.add_paragraph("We\twant a you", style="Quote")
    paragraph.add_run("ng, lively salesman.").bold = True
    word.add_table(1, 1).cell(0, 0).text = "Under 30 only"
    word.sections[0].footer.paragraphs[0].text = "No retirees"
    word.add_comment(paragraph.runs[1], "Mine")
    word.save(given := tmp_path / "in.docx")
    at_fault = ["young", "young, lively", "salesman", "Under 30"]
    write_reviews("bias", [biased(next(read_file(given)), *at_fault, "retirees")], output := tmp_path / "out.docx")

    reviewed = docx.Document(output)
    earlier, *in_body, (_, in_footer) = commented_words(reviewed)
    assert earlier == ("ng, lively salesman.", "Mine")
    assert in_body == [(words, f"[age] “{words}” is at fault.\n→ Rephrase") for words in at_fault]
    assert in_footer.startswith("“retirees”")
    assert documents(output)[0].text == documents(given)[0].text
    assert reviewed.paragraphs[0].style.name == "Quote"
    assert "".join(run.text for run in reviewed.paragraphs[0].runs if run.bold) == "ng, lively salesman."


def test_corrections_are_tracked_changes_in_the_words_own_formatting(tmp_path):
    word = docx.Document()
    paragraph = word.add_paragraph("Une ")
    paragraph.add_run("eco").bold = True
    paragraph.add_run("le pour les les enfants.")
    word.save(given := tmp_path / "in.docx")
    (source,) = read_file(given)
    review = Review(source, {"correct": corrected(source.document, {"ecole": "école", "les ": ""})})
    write_reviews("correct", [review], output := tmp_path / "out.docx")

    assert documents(output)[0].text == "Une école pour les enfants."
    body = docx.Document(output).element
    assert body.xpath("//w:del[@w:author='Evenhand']//w:delText/text()") == ["eco", "le", "les "]
    assert body.xpath("//w:ins/w:r[w:rPr/w:b]/w:t/text()") == ["école"]


def test_any_other_text_becomes_a_word_document_that_says_what_was_not_checked(tmp_path):
    source = Source(Document("Bell\x07\r\n\r\nA young team", not_checked=("page 2",)))
    write_reviews("bias", [biased(source, "young")], tmp_path / "out.docx")
    (words, _), (_, last) = commented_words(docx.Document(tmp_path / "out.docx"))
    assert (words, last) == ("young", "Not checked: page 2")


def test_the_report_opens_with_counts_then_the_rows_that_need_a_person(tmp_path):
    rows = [Document("Fine", id="a"), Document("Idiot", id="b"), Document("Good", id="c")]
    reviews = [Review(Source(d), {"validate": validated(d, *["Idiot"] * (d.id == "b"), category="eau")}) for d in rows]
    write_reviews("validate", reviews, tmp_path / "out.html")
    page = lxml.html.parse(tmp_path / "out.html")
    counts = [(row[0].text, row[1].text) for row in page.xpath("//table[@class='chart']//tr")]
    assert counts == [("accept", "2"), ("reject", "1"), ("attack", "1"), ("eau", "3")]
    assert [heading.text.strip() for heading in page.xpath("//article/h3")] == ["b", "a", "c"]


def test_a_text_that_was_not_fully_checked_is_for_a_person_to_read(tmp_path):
    write_reviews("bias", [biased(Source(Document("Fine", not_checked=("page 2",))))], tmp_path / "out.html")
    assert lxml.html.parse(tmp_path / "out.html").xpath("//h2/text()") == ["For a person to read"]


def test_users_text_stays_text_in_the_report(tmp_path):
    markup = '"><script>x()</script><img src=x onerror=x()>'
    document = Document(markup, markup, markup, warnings=(markup,))
    result = validated(document, markup, category=markup)
    result.metadata.language = markup
    write_reviews("validate", [Review(Source(document), {"validate": result}, {"note": markup})], tmp_path / "o.html")
    page = lxml.html.parse(tmp_path / "o.html")
    assert page.xpath("//script | //img | //*[@onerror] | //link") == []
    assert [paragraph.text_content() for paragraph in page.xpath("//p[@class='text']")] == [markup, markup]


@pytest.mark.parametrize("output_format", ["text", "jsonl"])
def test_users_text_cannot_drive_the_terminal(capsys, output_format):
    escapes = "\x1b]0;title\x07\x1b[2J\x9b31m\r[bold]young"
    write_reviews("bias", [biased(Source(Document(escapes, escapes, escapes)), escapes)], None, output_format)
    shown = capsys.readouterr().out
    assert not set(shown) & set("\x1b\x07\x9b\r")
    assert "[bold]young" in shown


def test_sarif_has_the_required_fields_and_the_line_and_column_of_each_finding(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (source,) = read_file(saved(tmp_path, "job ad.md", "# Job\r\n\r\n😀 A young\r\nteam [1]", "utf-8-sig"))
    failed = biased(Source(Document(id="b.md")))
    failed.result.status, failed.result.errors = "failed", ["b.md: binary"]
    write_reviews("bias", [biased(source, "young\r\nteam [1]"), failed], tmp_path / "out.sarif")

    log = json.loads((tmp_path / "out.sarif").read_text())
    (run,) = log["runs"]
    (result,), (invocation,) = run["results"], run["invocations"]
    assert (log["version"], run["tool"]["driver"]["name"], run["columnKind"]) == (
        "2.1.0",
        "Evenhand",
        "unicodeCodePoints",
    )
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [result["ruleId"]]
    assert (result["level"], result["message"]["text"]) == ("error", "“young team \\[1\\]” is at fault. → Rephrase")
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "job%20ad.md"
    assert [place["region"][key] for key in ("startLine", "startColumn", "endLine", "endColumn")] == [3, 5, 4, 9]
    assert invocation["executionSuccessful"] is False
    assert invocation["toolExecutionNotifications"] == [{"level": "error", "message": {"text": "b.md: binary"}}]
