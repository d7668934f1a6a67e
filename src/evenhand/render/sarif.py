"""Findings as SARIF 2.1.0, which code hosts and editors show on the lines of a file."""

import json
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote

from evenhand.core.finding import Finding
from evenhand.core.source import Source
from evenhand.render.lines import Lines
from evenhand.render.review import Review, WriteOptions
from evenhand.render.view import View, view_of

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"low": "note", "medium": "warning", "high": "error"}
# In a message, these would open a link or a placeholder.
_ESCAPES = str.maketrans({"[": "\\[", "]": "\\]", "\\": "\\\\", "{": "{{", "}": "}}"})


def write(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    """Results are streamed. What is known only at the end comes after them."""
    rules: dict[str, dict[str, Any]] = {}
    notes: dict[str, dict[str, Any]] = {}
    stream.write(f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{"results": [')
    separator = "\n"
    for review in reviews:
        view = view_of(review)
        for finding, result in zip(view.findings, _results(review.source, view), strict=True):
            rules.setdefault(result["ruleId"], _rule(result["ruleId"], finding))
            stream.write(separator + json.dumps(result))
            separator = ",\n"
        level = "error" if view.status == "failed" else "warning"
        for note in view.caveats:
            note = note if review.source.row else f"{view.id or 'text'}: {note.removeprefix(f'{view.id}: ')}"
            notes[note] = {"level": level, "message": {"text": note.translate(_ESCAPES)}}
    succeeded = all(note["level"] != "error" for note in notes.values())
    ending = {
        "tool": {"driver": {"name": "Evenhand", "version": version("evenhand"), "rules": list(rules.values())}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "invocations": [{"executionSuccessful": succeeded, "toolExecutionNotifications": list(notes.values())}],
    }
    stream.write(f"\n], {json.dumps(ending, indent=2)[1:]}]}}\n")


def _results(source: Source, view: View) -> Iterator[dict[str, Any]]:
    lines = Lines(view.fields["text"])
    for finding in view.findings:
        message = finding.explanation + (f" → {finding.suggestion}" if finding.suggestion else "")
        result: dict[str, Any] = {
            "ruleId": finding.source if "." in finding.source else f"{finding.source}.{finding.type}",
            "level": _LEVELS[finding.severity],
            "message": {"text": message.translate(_ESCAPES)},
            "properties": {"type": finding.type, "words": finding.text_span, "document": view.id},
        }
        if source.path:
            place: dict[str, Any] = {"artifactLocation": {"uri": _uri(source.path)}}
            if source.verbatim and not view.redact:
                place["region"] = _region(finding, lines)
            elif source.row:
                place["region"] = {"startLine": source.row}
            result["locations"] = [{"physicalLocation": place}]
        yield result


def _region(finding: Finding, lines: Lines) -> dict[str, Any]:
    region: dict[str, Any] = {}
    for edge, offset in zip(("start", "end"), finding.span, strict=True):
        line, column = lines.place(offset)
        region |= {f"{edge}Line": line, f"{edge}Column": column}
    return region | {"snippet": {"text": finding.text_span}}


def _rule(rule_id: str, finding: Finding) -> dict[str, Any]:
    description = f"Wording that raises a concern: {finding.type.replace('_', ' ')}"
    return {"id": rule_id, "shortDescription": {"text": description}, "properties": {"tags": [finding.type]}}


def _uri(path: Path) -> str:
    """Relative to the working folder where it can be, since code hosts match it to the repository's files."""
    whole, here = path.absolute(), Path.cwd()
    return quote(bytes(whole.relative_to(here)).replace(b"\\", b"/")) if whole.is_relative_to(here) else whole.as_uri()
