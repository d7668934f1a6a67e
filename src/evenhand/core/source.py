"""Where a document came from, so that its result can be written back beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from pathlib import Path

from evenhand.core.document import Document
from evenhand.core.text import fold

Cell = str | int | float | bool | date | time | timedelta | None


def text_of(cell: Cell) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return "" if cell is None else str(cell)


def column_key(name: str) -> str:
    """A column's name for comparing, without case, accents or spare spaces."""
    return " ".join(fold(name).text.split())


@dataclass(frozen=True, slots=True)
class Anchor:
    """A run of a Word file, and where its characters stand in the extracted text."""

    start: int
    end: int
    run: int
    """Its rank among the runs of the document's body."""


@dataclass(frozen=True, slots=True)
class Source:
    """A document, with the row or the file that it was read from."""

    document: Document
    path: Path | None = None
    row: int | None = None
    """Its line, row or rank in a table. None for a whole file or a typed text."""
    cells: Mapping[str, Cell] = field(default_factory=dict)
    """The user's own columns, in order."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """From a column to what it holds: id, title, text, category, lang, or `copy` for a title or text not reviewed.

    Empty for a row whose cells are out of place.
    """
    verbatim: bool = False
    """Whether the text is the file's own, so that an offset gives a line and a column."""
    anchors: tuple[Anchor, ...] = ()
