"""Results as coloured text."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.text import Text

from evenhand.core.document import FieldName
from evenhand.core.finding import Finding
from evenhand.core.spans import segments
from evenhand.render.colours import colour_of
from evenhand.render.lines import Lines
from evenhand.render.review import Review, WriteOptions
from evenhand.render.view import View, view_of

# Users' text must not be able to move the cursor, retitle the window or reverse the line.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SEVERITY_STYLES = {"low": "cyan", "medium": "yellow", "high": "bold red"}
_TONE_STYLES = {"fine": "bold green", "act": "bold yellow", "grave": "bold red"}
_LONGEST_STRETCH = 400
_LONGEST_FILE_SHOWN = 2000


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def write(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    # Under NO_COLOR the library would keep bold and dim, which are escapes too.
    console = Console(file=stream, soft_wrap=True, color_system=None if os.environ.get("NO_COLOR") else "auto")
    outcomes: Counter[str] = Counter()
    for review in reviews:
        view = view_of(review)
        in_file = review.source.verbatim and review.source.path is not None and not view.redact
        outcomes[view.outcome] += 1
        _show(console, Text("\n").join([_heading(view), *_body(view, in_file), Text()]))
    if outcomes.total() != 1:
        counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
        _show(console, Text(printable(f"{outcomes.total()} reviewed{': ' if counts else ''}{counts}"), "bold"))


def _show(console: Console, text: Text) -> None:
    # Left to write by itself, the library exits with status 1 when the pipe closes.
    with console.capture() as captured:
        console.print(text)
    console.file.write(captured.get())
    console.file.flush()


def _heading(view: View) -> Text:
    return Text.assemble(
        (printable("" if view.id is None else f"{view.id}: "), "bold"),
        (printable(view.outcome), _TONE_STYLES[view.tone]),
        (" (partial)" if view.status == "partial" else "", "yellow"),
    )


def _body(view: View, in_file: bool) -> Iterable[Text]:
    # Checking a folder of files must not print them all again.
    brief = in_file and not view.published and len(view.fields["text"]) > _LONGEST_FILE_SHOWN
    if view.status != "failed" and not brief:
        yield from (_highlighted(view, name) for name, text in view.fields.items() if text.strip())
    lines = Lines(view.fields["text"] if in_file else "")
    for finding in view.findings:
        start, end = finding.span
        if in_file:
            where = ":".join(map(str, (view.id, *lines.place(start))))
        else:
            where = f"{'title ' if finding.field == 'title' else ''}{start}-{end}"
        yield from _explained(finding, where)
    notes = [(label, value, "") for label, value in view.details.items() if not (brief and label == "Rewritten")]
    if view.not_checked and view.status != "failed":
        notes.append(("Not checked", ", ".join(view.not_checked), "dim"))
    notes += [("Warning", warning, "yellow") for warning in view.warnings]
    notes += [("Error", error, "red") for error in view.errors]
    for label, value, style in notes:
        yield Text.assemble((f"  {label}: ", "bold"), printable(value.strip()).replace("\n", "\n    "), style=style)


def _highlighted(view: View, field: FieldName) -> Text:
    line = Text(style="bold" if field == "title" else "")
    whole = bool(view.published)  # A masked or corrected text is the product, not the context of a finding.
    for piece, finding in segments(view.fields[field], view.findings, field):
        if len(piece) > _LONGEST_STRETCH and not whole:
            piece = f"{piece[: _LONGEST_STRETCH // 2]} […] {piece[-_LONGEST_STRETCH // 2 :]}"
        line.append(printable(piece), f"black on {colour_of(finding.type)}" if finding else None)
    line.rstrip()
    return line


def _explained(finding: Finding, where: str) -> Iterable[Text]:
    words = " ".join((finding.text_span or finding.visual_element or "").split())
    yield Text.assemble(
        "  ",
        (f"{finding.severity:6}", _SEVERITY_STYLES[finding.severity]),
        (printable(f" {finding.type} "), "bold"),
        printable(f"“{words[:80]}{'…' if words[80:] else ''}” " if words else ""),
        (printable(f"[{where}, {finding.source}]" if finding.text_span else f"[{finding.source}]"), "dim"),
    )
    yield Text(printable(f"         {finding.explanation}"))
    if finding.suggestion:
        yield Text(printable(f"         → {finding.suggestion}"), "green")
