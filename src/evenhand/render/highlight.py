"""A text with its findings marked, as HTML."""

from collections.abc import Iterable
from html import escape

from evenhand.core.document import FieldName
from evenhand.core.finding import Finding
from evenhand.core.spans import segments


def highlight_html(text: str, findings: Iterable[Finding], field: FieldName = "text") -> str:
    """The escaped text, with each finding in `<span class="bias-{type}">`. Without its tags it is the text again."""
    return "".join(
        f'<span class="bias-{escape(finding.type)}">{_escaped(piece)}</span>' if finding else _escaped(piece)
        for piece, finding in segments(text, findings, field)
    )


def _escaped(text: str) -> str:
    # A browser would turn a bare carriage return into a line feed.
    return escape(text).replace("\r", "&#13;")
