"""What every table has in common, whatever its file: a header somewhere near the top, then rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median_low
from typing import NamedTuple

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.source import Cell, Source, text_of
from evenhand.documents.columns import Layout, find_column, is_named, lay_out, listed, role_of
from evenhand.documents.options import NO_COLUMN, ReadOptions
from evenhand.documents.rows import source_of

SAMPLE_ROWS = 200
_HEADER_WITHIN = 30
_SAMPLE_CHARACTERS = 2_000_000
_SENTENCE = re.compile(r"\w ?[.!…]$")
_FOOTER = re.compile(r"(?:grand |sous-|sub)?tota(?:l|ux)\b", re.IGNORECASE)


class Record(NamedTuple):
    number: int
    """The line or row where it starts, as the user's editor counts."""
    cells: Sequence[Cell] = ()
    error: str | None = None

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := text_of(cell).strip())]


@dataclass
class Table:
    name: str
    unit: str
    columns: list[str]
    sample: list[Record]
    rest: Iterator[Record]
    ragged: bool
    """Whether a cell beyond the last column is just a cell. In a CSV file it means that the row has slipped."""

    def cells_of(self, record: Record) -> dict[str, Cell]:
        cells: dict[str, Cell] = dict.fromkeys(self.columns, "")
        cells.update(zip(self.columns, record.cells, strict=False))
        beyond = enumerate(record.cells[len(self.columns) :], start=len(self.columns) + 1)
        return cells | {f"column {number}": cell for number, cell in beyond if text_of(cell).strip()}

    def layout(self, options: ReadOptions) -> Layout:
        sample = [self.cells_of(record) for record in self.sample if not record.error]
        return lay_out(self.columns, sample, self.name, options)


def open_table(records: Iterable[Record], name: str, unit: str, options: ReadOptions, *, ragged: bool) -> Table:
    rest = (record for record in records if record.error or record.filled)
    head = head_of_table(rest)
    if not head:
        raise InputError(f"{name}: the table is empty")
    at = header_in(head, options)
    header = [] if at is None else list(head[at].cells)
    if at is not None and any(len(text) > 200 for record in head[:at] for text in record.filled):
        options.notify(f"{name}: the header is taken to be {unit} {head[at].number}; what is above it is not read")
    sample = head if at is None else head[at + 1 :]
    if ragged or at is None:
        header += [""] * (max((len(record.cells) for record in sample), default=0) - len(header))
    used = [
        index
        for index, cell in enumerate(header)
        if text_of(cell).strip() or any(text_of(row.cells[index]) for row in sample if index < len(row.cells))
    ]
    return Table(name, unit, _unique(header[: max(used, default=0) + 1]), sample, rest, ragged)


def read_table(table: Table, options: ReadOptions) -> Iterator[Source]:
    if not table.sample:
        raise InputError(f"{table.name}: the table has a header and no rows")
    layout = table.layout(options)
    if layout.unread and not options.text_column:
        read = [column for column, role in layout.roles.items() if role in ("title", "text")]
        option = options.spelt("text_column")
        options.notify(f"{table.name}: reviewing {listed(read)}, and not {listed(layout.unread)} (see {option})")
    rows = (record for record in chain(table.sample, table.rest) if not _is_header_again(record, table))
    for rank, record in enumerate(rows, start=1):
        where, cells = f"{table.name}, {table.unit} {record.number}", table.cells_of(record)
        source = source_of(cells, layout, record.number, where, rank)
        is_empty = source.document.error is not None
        if is_empty and not record.error and _FOOTER.match(record.filled[0]):
            options.notify(f"{where}: a total, so skipped")
        elif problem := record.error or _slip(record, table, is_empty):
            document = Document(id=f"{table.unit} {record.number}", error=f"{where}: {problem}")
            yield Source(document, row=record.number, cells=cells)
        else:
            yield source


def _slip(record: Record, table: Table, is_empty: bool) -> str | None:
    width = len(table.columns)
    longer, shorter = any(text_of(cell).strip() for cell in record.cells[width:]), len(record.cells) < width
    if table.ragged or not (longer or (shorter and is_empty)):
        return None
    return f"the row has {'more' if longer else 'fewer'} cells than the header's {width}; a text may lack its quotes"


def head_of_table(records: Iterator[Record]) -> list[Record]:
    head, size = [], 0
    for record in islice(records, SAMPLE_ROWS):
        head.append(record)
        if (size := size + sum(map(len, record.filled))) > _SAMPLE_CHARACTERS and head[1:]:
            break
    return head


def header_in(head: Sequence[Record], options: ReadOptions) -> int | None:
    """The row that names the most columns; else the first as wide as the data, unless it reads like data."""
    usual = median_low(len(record.filled) for record in head)
    top = [(at, record) for at, record in enumerate(head[:_HEADER_WITHIN]) if record.filled]
    wide = [(at, record) for at, record in top if 2 * len(record.filled) > usual] or top
    labels = [(at, record) for at, record in wide if not _reads_like_data(record)]
    if named := [(count, -at) for at, record in labels if (count := names_in(record, options))]:
        count, at = max(named)
        # One known word, far down a list, is somebody's short answer.
        if count > 1 or -at == wide[0][0] or len(head[-at].filled) > len(wide[0][1].filled):
            return -at
        if -at < 4 and is_named(head[-at].filled[0]):
            return -at
    if not wide:
        return None
    at, record = next(((at, record) for at, record in wide if len(record.filled) >= usual), wide[0])
    lone_text = usual == 1 and len(record.filled[0].split()) > 3 and not record.filled[0].endswith("?")
    return None if _reads_like_data(record) or lone_text else at


def names_in(record: Record, options: ReadOptions) -> int:
    cells = [text for text in record.filled[:500] if len(text) < 300]
    wanted = (options.text_column, options.title_column, options.id_column)
    given = sum(find_column(cells, column) is not None for column in wanted if column and column != NO_COLUMN)
    return 10 * given + sum(is_named(text) or (bool(cells[1:]) and role_of(text) is not None) for text in cells)


def _reads_like_data(record: Record) -> bool:
    if any(map(is_named, record.filled[:500])):
        return False
    return any(text.isdigit() or (text.count(" ") > 1 and _SENTENCE.search(text[-3:])) for text in record.filled)


def _is_header_again(record: Record, table: Table) -> bool:
    """Exports that were joined end to end repeat it."""
    return len(table.columns) > 1 and record.filled == table.columns


def _unique(header: Sequence[Cell]) -> list[str]:
    columns: dict[str, None] = {}
    for number, cell in enumerate(header, start=1):
        name = text_of(cell).strip() or f"column {number}"
        columns[f"{name} ({number})" if name in columns else name] = None
    return list(columns)
