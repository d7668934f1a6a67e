"""Results as CSV or TSV that Excel opens as it should."""

import csv
import re
from collections.abc import Iterable
from dataclasses import replace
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


def write_csv(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    on_terminal = stream.isatty()

    def shown(cell: Cell) -> str:
        text = inert(text_of(cell))
        return printable(text) if on_terminal else text

    with tabulated(reviews, options) as table:
        stream.write("\ufeff")  # Without it Excel assumes Windows-1252.
        writer = csv.writer(stream, delimiter=options.delimiter)
        writer.writerow(map(shown, table.header))
        writer.writerows(map(shown, row) for row in table.rows)


def write_tsv(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    write_csv(reviews, stream, replace(options, delimiter="\t"))
