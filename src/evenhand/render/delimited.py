"""Results as CSV or TSV that Excel opens as it should."""

import csv
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import TextIO

from evenhand.core.source import Cell, text_of
from evenhand.render.review import Review, WriteOptions
from evenhand.render.table import tabulated
from evenhand.render.terminal import printable

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(?:[.,]\d+)?")


def inert(text: str) -> str:
    """The text as a cell that no spreadsheet takes for a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def write_rows(rows: Iterable[Iterable[Cell]], stream: TextIO, delimiter: str) -> None:
    shown = printable if stream.isatty() else str
    stream.write("\ufeff")  # Without it Excel assumes Windows-1252.
    csv.writer(stream, delimiter=delimiter).writerows([shown(inert(text_of(cell))) for cell in row] for row in rows)


def write_csv(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    with tabulated(reviews, options) as table:
        # French Excel shows a file with commas as a single column.
        write_rows(chain([table.header], table.rows), stream, options.delimiter or ";")


def write_tsv(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    write_csv(reviews, stream, replace(options, delimiter="\t"))
