import io
import json

import pytest

from evenhand.core.errors import InputError
from evenhand.documents.options import ReadOptions
from evenhand.documents.reading import read_stream
from tests.documents.files import documents, saved, triples

ROWS = [{"id": "007", "title": "Été", "text": " Où est le café ?\r\n"}, {"id": 8, "body": "<p>Déjà 5 €</p>"}]
READ = [("007", "Été", " Où est le café ?\r\n"), (8, "", "<p>Déjà 5 €</p>")]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\r\n\r\n" for row in ROWS)


def piped(data):
    stream = io.BufferedReader(io.BytesIO(data))
    return [source.document for source in read_stream(stream, "standard input", ReadOptions())]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_lines_as_windows_saves_them_keep_their_texts_untouched(tmp_path, encoding):
    assert triples(saved(tmp_path, "t.jsonl", LINES, encoding)) == READ
    assert [(found.id, found.title, found.text) for found in piped(LINES.encode(encoding))] == READ


@pytest.mark.parametrize("name", ["t.json", "t.jsonl"])
def test_a_list_is_read_under_either_suffix(tmp_path, name):
    assert triples(saved(tmp_path, name, json.dumps(ROWS))) == READ


@pytest.mark.parametrize("content", [json.dumps({"total": 2, "data": ROWS}), LINES])
def test_json_can_be_a_wrapped_list_or_lines(tmp_path, content):
    assert triples(saved(tmp_path, "t.json", content, "utf-16")) == READ


def test_decidims_nested_json(tmp_path):
    row = {
        "id": 3,
        "category": {"id": 1, "name": {"fr": "Eau"}},
        "title": {"fr": "Puits"},
        "body": {"fr": "<p>Oui</p>"},
    }
    (found,) = documents(saved(tmp_path, "t.json", json.dumps([row])))
    assert (found.id, found.category, found.title, found.text) == (3, "Eau", "Puits", "Oui")


def test_another_key_can_be_named(tmp_path):
    path = saved(tmp_path, "t.jsonl", '{"k": 4, "q": "Why", "text": "no"}\n')
    assert triples(path, text_column="q", id_column="k", title_column="absent") == [(4, "", "Why")]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ('{"text": "cut', "not valid JSON"),
        ("[1]", "must be an object"),
        ('{"text": 5}', '"text" must be a string'),
        ('{"text": " ", "author": "somebody with a long name"}', "neither a text nor a title"),
        ('{"id": 2, "author": "somebody with a long name"}', "neither a text nor a title"),
        ("[" * 3000, "not valid JSON"),
        (json.dumps({"text": "x" * 9000}), "over the limit"),
    ],
)
def test_a_broken_line_fails_alone(tmp_path, broken, cause):
    path = saved(tmp_path, "t.jsonl", f'{{"text": "a"}}\n\n{broken}\n{{"title": "b"}}')
    first, failed, last = documents(path, max_text_bytes=1000)
    assert (first.text, last.title, last.id) == ("a", "b", 4)
    assert "line 3" in failed.error
    assert cause in failed.error


def test_broken_json_names_its_line(tmp_path):
    with pytest.raises(InputError, match="line 3: this is not valid JSON"):
        documents(saved(tmp_path, "t.json", '[\n{"text": "a"},\n{text}]'))


def test_an_empty_json_file_says_so(tmp_path):
    with pytest.raises(InputError, match="is empty"):
        documents(saved(tmp_path, "t.json", "\n"))


def test_standard_input_is_one_text_unless_it_has_rows():
    assert [found.text for found in piped(b"{name}, welcome.\nSecond line")] == ["{name}, welcome.\nSecond line"]
    assert [found.text for found in piped(b'broken\n{"text": "a"}\n')] == ["", "a"]
