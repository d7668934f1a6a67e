"""The grammar tool, against a local server that speaks LanguageTool's wire format."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest

from evenhand import Evenhand

FAULTS = {
    "less cars": (["fewer cars"], "FEWER_LESS", "grammar", "GRAMMAR"),
    "ginnel": (["funnel"], "MORFOLOGIK_RULE_EN_GB", "misspelling", "TYPOS"),
    "very big": (["huge"], "EN_WEAK_ADJECTIVE", "style", "STYLE"),
    "has went": (["has gone", "went"], "HAVE_PART_AGREEMENT", "grammar", "GRAMMAR"),
    "EMAIL_1": (["email"], "UNDERSCORE", "typographical", "TYPOGRAPHY"),
    "the the": (["the"], "ENGLISH_WORD_REPEAT_RULE", "duplication", "MISC"),
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["text"][0]
        self.server.received.append(text)
        matches = [
            {
                "message": "Possible error.",
                "offset": len(text[: text.index(words)].encode("utf-16-le")) // 2,
                "length": len(words),
                "replacements": [{"value": value} for value in values],
                "rule": {"id": rule, "issueType": issue, "category": {"id": category}},
            }
            for words, (values, rule, issue, category) in FAULTS.items()
            if words in text
        ]
        self.send_response(404 if self.path != "/v2/check" else 413 if len(text) > 20_000 else self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body or json.dumps({"matches": matches}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.status, server.body = [], 200, None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def checking(engine, make_engine, server):
    return lambda **settings: make_engine({"spelling": engine.tools.spelling}, languagetool_url=server.url, **settings)


def test_text_is_masked_and_offsets_survive_emoji_and_placeholders(checking, server):
    result = checking().correct("😀😀 Tell someone.else@example.org that we want less cars.")
    assert server.received == ["😀😀 Tell [EMAIL_1] that we want less cars."]
    assert result.corrected == "😀😀 Tell someone.else@example.org that we want fewer cars."
    assert [finding.source for finding in result.findings] == ["languagetool:FEWER_LESS"]


def test_only_a_single_sure_replacement_is_applied_and_only_once(checking):
    result = checking(languagetool_trusted=True).correct("A very big van has went down the the ginnel.")
    assert result.corrected == "A very big van has went down the ginnel."
    assert [finding.suggestion for finding in result.findings] == ["huge", "has gone, went", "the", "funnel"]


def test_a_trusted_server_gets_a_long_text_unmasked_in_pieces(checking, server):
    text = "We like the new square. " * 1000 + "Tell x@example.org that we want less cars."
    assert checking(languagetool_trusted=True).correct(text).corrected == text.replace("less", "fewer")
    assert "".join(server.received) == text


def test_nothing_is_sent_when_names_cannot_be_masked(engine, server, tmp_path):
    tools = {name: engine.tools.get(name) for name in ("language", "spelling")}
    result = Evenhand(tools, languagetool_url=server.url, model_dir=tmp_path, offline=True).correct("We like teh bus.")
    assert (server.received, result.status, result.corrected) == ([], "partial", "We like the bus.")


@pytest.mark.parametrize(
    ("status", "body", "said"),
    [
        (503, None, "status 503"),
        (200, b"<html>", "not LanguageTool"),
        (200, b'{"matches": [], "warnings": {"incompleteResults": true}}', "stopped"),
    ],
)
def test_a_failing_server_is_asked_once_and_gives_partial_results(checking, server, status, body, said):
    server.status, server.body = status, body
    for result in checking(languagetool_trusted=True).run("correct", ["We like teh bus."] * 3):
        assert (result.status, result.corrected) == ("partial", "We like the bus.")
        assert said in result.errors[0]
    assert len(server.received) == 1


def test_a_server_that_has_stopped_gives_a_partial_result(checking, server):
    server.shutdown()
    result = checking(languagetool_trusted=True, languagetool_timeout_seconds=0.1).correct("We like teh bus.")
    assert (result.status, result.not_checked) == ("partial", ["grammar_server"])
