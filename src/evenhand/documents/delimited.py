"""CSV and TSV in."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

from evenhand.core.source import Source
from evenhand.documents.decoding import lines_of, open_bytes
from evenhand.documents.options import ReadOptions
from evenhand.documents.tables import Record, Table, head_of_table, header_in, names_in, open_table, read_table

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_HEAD_LINES = 120

# Our own limit, on a whole row, comes first.
csv.field_size_limit(2**31 - 1)


def read(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    with opened(path, name, options) as table:
        yield from read_table(table, options)


@contextmanager
def opened(path: Path, name: str, options: ReadOptions) -> Iterator[Table]:
    with open_bytes(path) as stream:
        lines = lines_of(stream, name, options.max_row_bytes)
        head = list(islice(lines, _HEAD_LINES))
        if head and (declared := _DECLARED.fullmatch(head[0])):
            head[0], delimiter = "\n", declared[1]
        else:
            delimiter = max(_DELIMITERS, key=lambda candidate: _fit(head, candidate, options))
        records = _records(chain(head, lines), delimiter, options.max_row_bytes)
        yield open_table(records, name, "line", options, ragged=False)


def _fit(lines: list[str], delimiter: str, options: ReadOptions) -> tuple[bool, int, float, int]:
    """How well a delimiter makes a table. `csv.Sniffer` is misled by a title above it, and by the commas of prose."""
    records = head_of_table(r for r in _records(lines, delimiter, options.max_row_bytes) if r.error or r.filled)
    if not records:
        return False, 0, 0.0, 0
    at = header_in(records, options)
    first, rows = records[at or 0], records[at or 0 :]
    width, names = len(first.cells), 0 if at is None else names_in(first, options)
    even = sum(len(row.cells) == width for row in rows) / len(rows)
    is_table = width > 1 and (even > 0.6 or names % 10 > 1) and (at is not None or even == 1)
    # A list of texts stays whole, however regular its punctuation.
    if not names and width > 1 and all(line.count(delimiter) == line.count(f"{delimiter} ") for line in lines):
        return False, 0, 0.0, 0
    return is_table, names, even, width


class _Feed:
    """Lines for the csv module, which remembers those of the row being read so that they can be read again."""

    def __init__(self, lines: Iterable[str], largest: int) -> None:
        self._lines, self._largest = iter(lines), largest
        self._again: deque[str] = deque()
        self.taken: list[str] = []
        self.number = self.size = 0

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self.number += 1
        self.size += len(line)
        self.taken.append(line)
        if not line or self.size > self._largest:
            raise OverflowError
        return line

    def give_back_all_but_first(self) -> None:
        self._again.extendleft(reversed(self.taken[1:]))
        self.number -= len(self.taken) - 1


def _records(lines: Iterable[str], delimiter: str, largest: int) -> Iterator[Record]:
    """A quote that is never closed would swallow the rows below it. Its row fails, and they are read again."""
    feed = _Feed(lines, largest)
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=True)
    read_twice_until = 0
    while True:
        feed.taken, feed.size, start = [], 0, feed.number + 1
        try:
            yield Record(start, next(reader))
        except StopIteration:
            return
        except (csv.Error, OverflowError) as error:
            first = feed.taken[0].rstrip("\r\n")
            if not first:
                yield Record(start, error=f"the row is over the limit of {largest:,} bytes")
            elif isinstance(error, csv.Error) and len(feed.taken) == 1 and first.count('"') % 2 == 0:
                yield Record(start, _with_loose_quotes(first, delimiter))
            elif start < read_twice_until:  # A third reading could make the time quadratic.
                yield Record(start, error=f"a quote is not closed, which spoils the lines up to {feed.number}")
            else:
                read_twice_until = feed.number
                feed.give_back_all_but_first()
                yield Record(start, first.split(delimiter), "a quote is not closed, or is not doubled inside a text")


def _with_loose_quotes(line: str, delimiter: str) -> list[str]:
    """For a line whose quotes are the author's own, and were not doubled. A delimiter between two of them is text."""
    cells: list[list[str]] = []
    quotes = 0
    for piece in line.split(delimiter):
        if quotes % 2 == 0:
            cells.append([])
        cells[-1].append(piece)
        quotes += piece.count('"')
    texts = (delimiter.join(pieces) for pieces in cells)
    return [text[1:-1] if text[1:] and text[0] == text[-1] == '"' else text for text in texts]
