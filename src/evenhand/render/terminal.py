"""Results as coloured text."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.text import Text

from evenhand.core.document import FieldName
from evenhand.core.finding import Finding
from evenhand.core.result import Result
from evenhand.core.spans import segments
from evenhand.render.colours import colour_of

# Users' text must not be able to move the cursor, retitle the window or reverse the line.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SEVERITY_STYLES = {"low": "cyan", "medium": "yellow", "high": "bold red"}
_LONGEST_STRETCH = 400


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def write_text(results: Iterable[Result], stream: TextIO) -> None:
    console = Console(file=stream, highlight=False, soft_wrap=True)
    outcomes: Counter[str] = Counter()
    for result in results:
        outcome = "failed" if result.status == "failed" else result.outcome
        outcomes[outcome] += 1
        console.print(Text("\n").join([_heading(result, outcome), *_body(result)]), end="\n\n")
    if outcomes.total() != 1:
        counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
        console.print(Text(printable(f"{outcomes.total()} reviewed{': ' if counts else ''}{counts}"), "bold"))


def _heading(result: Result, outcome: str) -> Text:
    grave = result.status == "failed" or outcome == "reject"
    return Text.assemble(
        (printable("" if result.id is None else f"{result.id}: "), "bold"),
        (printable(outcome), "bold red" if grave else "bold yellow" if result.needs_action else "bold green"),
        (" (partial)" if result.status == "partial" else "", "yellow"),
    )


def _body(result: Result) -> Iterable[Text]:
    if result.status != "failed":
        yield from (_highlighted(result, name) for name, text in result.fields.items() if text.strip())
    for finding in result.findings:
        yield from _explained(finding)
    notes = [(label, value, "") for label, value in result.details().items()]
    if result.not_checked and result.status != "failed":
        notes.append(("Not checked", ", ".join(result.not_checked), "dim"))
    notes += [("Warning", warning, "yellow") for warning in result.warnings]
    notes += [("Error", error, "red") for error in result.errors]
    for label, value, style in notes:
        yield Text.assemble((f"  {label}: ", "bold"), printable(value.strip()).replace("\n", "\n    "), style=style)


def _highlighted(result: Result, field: FieldName) -> Text:
    line = Text(style="bold" if field == "title" else "")
    for piece, finding in segments(result.fields[field], result.findings, field):
        if len(piece) > _LONGEST_STRETCH:
            piece = f"{piece[: _LONGEST_STRETCH // 2]} […] {piece[-_LONGEST_STRETCH // 2 :]}"
        line.append(printable(piece), f"black on {colour_of(finding.type)}" if finding else None)
    line.rstrip()
    return line


def _explained(finding: Finding) -> Iterable[Text]:
    words = " ".join(finding.text_span.split())
    where = f"{'title ' if finding.field == 'title' else ''}{finding.start_char}-{finding.end_char}"
    yield Text.assemble(
        "  ",
        (f"{finding.severity:6}", _SEVERITY_STYLES[finding.severity]),
        (printable(f" {finding.type} "), "bold"),
        printable(f"“{words[:80]}{'…' if words[80:] else ''}” " if words else ""),
        (printable(f"[{where}, {finding.source}]" if words else f"[{finding.source}]"), "dim"),
    )
    yield Text(printable(f"         {finding.explanation}"))
    if finding.suggestion:
        yield Text(printable(f"         → {finding.suggestion}"), "green")
