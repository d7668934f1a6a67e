"""XLSX, XLS and ODS in."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import openpyxl
from openpyxl.utils.escape import unescape
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from evenhand.core.errors import InputError
from evenhand.core.source import Cell, Source
from evenhand.documents import delimited
from evenhand.documents.archives import is_office_file, members_of, protected
from evenhand.documents.columns import find_column, is_named, listed
from evenhand.documents.decoding import head_of, open_bytes
from evenhand.documents.options import MAX_EXPANDED_BYTES, ChoiceError, ReadOptions
from evenhand.documents.tables import Record, Table, open_table, read_table

_ZERO_PADDED = re.compile(r"0{2,}")

# It warns of each style and extension that it would drop on saving, and we never save.
warnings.filterwarnings("ignore", module="openpyxl")


class Sheet(NamedTuple):
    visible: bool
    rows: Callable[[], Iterable[Sequence[Cell]]]


def read(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    with opened(path, name, options) as table:
        yield from read_table(table, options)


@contextmanager
def opened(path: Path, name: str, options: ReadOptions) -> Iterator[Table]:
    if is_office_file(path):
        with _sheets(path, name) as sheets:
            yield _chosen(sheets, name, options)
        return
    # Many sites export a CSV file, or a web page, under the name of a workbook.
    with open_bytes(path) as stream:
        if head_of(stream, name).lstrip().startswith("<"):
            raise InputError(f"{name}: this is a web page, not a workbook; open it and save it as .xlsx")
    with delimited.opened(path, name, options) as table:
        yield table


def sheet_names(path: Path, name: str) -> list[str]:
    if not is_office_file(path):
        return []
    with _sheets(path, name) as sheets:
        return list(sheets)


def _chosen(sheets: dict[str, Sheet], name: str, options: ReadOptions) -> Table:
    names = list(sheets)
    if wanted := options.sheet:
        numbered = {str(number): title for number, title in enumerate(names, start=1)}
        if title := find_column(names, wanted) or numbered.get(wanted):
            return _table(sheets[title], name, options)
        raise ChoiceError(f'{name}: there is no sheet "{wanted}"; the sheets are {listed(names)}', "sheet", (*names,))
    tables = {}
    for title, sheet in sheets.items():
        if sheet.visible and any(any(cell not in (None, "") for cell in row) for row in sheet.rows()):
            tables[title] = _table(sheet, name, options)
    if not tables:
        raise InputError(f"{name}: the workbook is empty")
    likely = [title for title, table in tables.items() if _names_a_text(table, options)] or list(tables)
    option = options.spelt("sheet")
    if likely[1:]:
        message = f"{name}: several sheets could hold the texts; name one with {option}: {listed(likely)}"
        raise ChoiceError(message, "sheet", tuple(likely))
    if others := [title for title in tables if title != likely[0]]:
        options.notify(f'{name}: reviewing the sheet "{likely[0]}", and not {listed(others)} (see {option})')
    return tables[likely[0]]


def _names_a_text(table: Table, options: ReadOptions) -> bool:
    try:
        texts = table.layout(options).columns.get("text", ())
    except ChoiceError as error:
        return not options.text_column and sum(map(is_named, error.candidates)) > 1
    return bool(table.sample) and (bool(options.text_column) or any(map(is_named, texts)))


def _table(sheet: Sheet, name: str, options: ReadOptions) -> Table:
    records = (Record(number, cells) for number, cells in enumerate(sheet.rows(), start=1))
    return open_table(records, name, "row", options, ragged=True)


@contextmanager
def _sheets(path: Path, name: str) -> Iterator[dict[str, Sheet]]:
    members = members_of(path, name, MAX_EXPANDED_BYTES)
    # Given a stream, neither library goes by the suffix, which an upload lacks.
    with path.open("rb") as stream:
        if "xl/workbook.xml" in members:
            # It streams, where calamine holds a whole sheet, and it knows that 7 is shown as 007.
            with closing(openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)) as book:
                yield {s.title: Sheet(s.sheet_state == "visible", partial(_xlsx_rows, s)) for s in book.worksheets}
        else:
            yield _other_sheets(stream, name)


def _xlsx_rows(sheet: Any) -> Iterator[list[Cell]]:
    sheet.reset_dimensions()  # Some exporters declare a wrong size, which would cut the table short.
    for row in sheet.iter_rows():
        yield [_xlsx_cell(cell) for cell in row]


def _xlsx_cell(cell: Any) -> Cell:
    value: Cell = cell.value
    if isinstance(value, str):
        return str(unescape(value))
    if type(value) is int and _ZERO_PADDED.fullmatch(cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return value


def _other_sheets(stream: IO[bytes], name: str) -> dict[str, Sheet]:
    try:
        book = CalamineWorkbook.from_filelike(stream)
    except PasswordError as error:
        raise protected(name) from error

    def rows(title: str) -> Iterable[Sequence[Cell]]:
        return book.get_sheet_by_name(title).to_python(skip_empty_area=False)

    return {
        sheet.name: Sheet(sheet.visible == SheetVisibleEnum.Visible, partial(rows, sheet.name))
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    }
