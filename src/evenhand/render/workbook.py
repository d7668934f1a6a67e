"""Results as an XLSX workbook, with filters and coloured verdicts."""

import math
import tempfile
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from itertools import chain, islice
from typing import Any, BinaryIO

from xlsxwriter import Workbook

from evenhand.core.errors import InputError
from evenhand.core.source import Cell, text_of
from evenhand.render.review import Review, WriteOptions
from evenhand.render.table import tabulated

# Excel's own limits.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL, _LARGEST_EXACT = 1_048_575, 16_384, 32_767, 10**15
_CUT = " […]"
_GREEN, _AMBER, _RED = "#DCF2E3", "#FDEECB", "#FDE0E0"
_FILLS = {"accept": _GREEN, "review": _AMBER, "reject": _RED, "partial": _AMBER, "failed": _RED}
_FILLS |= {"no bias found": _GREEN, "not fully checked": _AMBER, "bias found": _RED}
_MOMENTS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}


def write(reviews: Iterable[Review], stream: BinaryIO, options: WriteOptions) -> None:
    with tabulated(reviews, options) as table, tempfile.TemporaryDirectory() as scratch:
        if table.count > _MOST_ROWS or len(table.header) > _MOST_COLUMNS:
            raise InputError(f"a sheet holds {_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns at most; write CSV")
        settings = {"constant_memory": True, "tmpdir": scratch, "remove_timezone": True, "use_zip64": True}
        with Workbook(stream, settings) as book:
            sheet = _Sheet(book)
            first = list(islice(table.rows, 100))
            sheet.start(table.header, first, table.count)
            coloured = {table.own.get(name) for name in ("verdict", "outcome", "status")}
            for number, row in enumerate(chain(first, table.rows), start=1):
                for at, cell in enumerate(row):
                    sheet.put(number, at, cell, at in coloured)
    if sheet.cut:
        options.notify(f"{sheet.cut} cells were cut at Excel's limit of {_LONGEST_CELL:,} characters; CSV has none")


class _Sheet:
    def __init__(self, book: Any) -> None:
        self.cut = 0
        self._sheet = book.add_worksheet("Review")
        self._heading = book.add_format({"bold": True, "bg_color": "#E2EAF5", "bottom": 1})
        self._plain = book.add_format({"valign": "top"})
        # The prefix keeps a text from turning into a formula when somebody edits its cell.
        self._text = book.add_format({"valign": "top", "text_wrap": True, "quote_prefix": True})
        self._fills = {word: book.add_format({"valign": "top", "bg_color": fill}) for word, fill in _FILLS.items()}
        self._moments = {kind: book.add_format({"valign": "top", "num_format": f}) for kind, f in _MOMENTS.items()}

    def start(self, header: Sequence[str], sample: Sequence[Sequence[Cell]], rows: int) -> None:
        for at, name in enumerate(header):
            longest = max(len(text_of(row[at])) for row in (header, *sample))
            self._sheet.set_column(at, at, min(longest + 4, 60))
            self._sheet.write_string(0, at, self._fitted(name), self._heading)
        self._sheet.freeze_panes(1, 0)
        self._sheet.autofilter(0, 0, rows, max(0, len(header) - 1))

    def put(self, row: int, column: int, cell: Cell, coloured: bool) -> None:
        if cell is None or cell == "":
            return
        if isinstance(cell, bool):
            self._sheet.write_boolean(row, column, cell, self._plain)
        elif isinstance(cell, int | float) and abs(cell) < _LARGEST_EXACT and math.isfinite(cell):
            self._sheet.write_number(row, column, cell, self._plain)
        elif type(cell) in self._moments:
            is_day = isinstance(cell, datetime) and cell.time() == time()
            self._sheet.write_datetime(row, column, cell, self._moments[date if is_day else type(cell)])
        else:
            text = self._fitted(text_of(cell))
            style = self._fills.get(text, self._text) if coloured else self._text
            self._sheet.write_string(row, column, text, style)

    def _fitted(self, text: str) -> str:
        fitting = fitted(text)
        self.cut += fitting != text and fitting.endswith(_CUT)
        return fitting


def fitted(text: str) -> str:
    """The text as a cell can hold it."""
    if text.startswith("<r>") and text.endswith("</r>"):
        text += " "  # The library would take it for its own rich text, and write it unescaped.
    units = text.encode("utf-16-le", "replace")  # Excel counts an emoji as two.
    if len(units) <= 2 * _LONGEST_CELL:
        return units.decode("utf-16-le")
    return units[: 2 * (_LONGEST_CELL - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
