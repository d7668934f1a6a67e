"""JSON and JSON lines in: one document an object. A broken one fails alone."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.source import Cell, Source
from evenhand.documents.columns import Layout, lay_out, role_of
from evenhand.documents.decoding import decode, head_of, lines_of, open_bytes
from evenhand.documents.options import NO_COLUMN, ChoiceError, ReadOptions, check_size, too_long
from evenhand.documents.rows import source_of

_LIST_OF_OBJECTS = re.compile(r"\s*\[\s*\{")
_DEEPEST = 4
_SAMPLE_ROWS = 200


def read_lines(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    with open_bytes(path) as stream:
        if _LIST_OF_OBJECTS.match(head_of(stream, name)):
            yield from read_whole(path, name, options)
        else:
            yield from json_lines(stream, name, options)


def json_lines(stream: io.BufferedReader, name: str, options: ReadOptions) -> Iterator[Source]:
    for number, line in enumerate(lines_of(stream, name, options.max_row_bytes), start=1):
        where = f"{name}, line {number}"
        if not line:
            yield Source(Document(id=number, error=too_long(where, options)), row=number)
        elif line.strip():
            try:
                row = json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                problem = f"{where}: this is not valid JSON ({getattr(error, 'msg', error)})"
                yield Source(Document(id=number, error=problem), row=number)
            else:
                yield _source(row, number, where, options)


def read_whole(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    """A list of objects or of texts, one object, or an object that wraps such a list."""
    check_size(path, name)
    try:
        content = json.loads(decode(path.read_bytes(), name), strict=False)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise InputError(f"{name}: the file is empty") from error
        if error.msg != "Extra data":
            raise InputError(f"{name}, line {error.lineno}: this is not valid JSON ({error.msg})") from error
        with open_bytes(path) as stream:
            yield from json_lines(stream, name, options)
        return
    rows = [{"text": row} if isinstance(row, str) else row for row in _rows_in(content, name)]
    if sample := [_flattened(row) for row in rows[:_SAMPLE_ROWS] if isinstance(row, dict)]:
        # A doubt that holds for the whole file is raised once, not for each row.
        columns = list(dict.fromkeys(column for row in sample for column in row))
        if options.text_column or not {"text", "body"}.intersection(columns):
            lay_out(columns, sample, name, options)
    for number, row in enumerate(rows, start=1):
        yield _source(row, number, f"{name}, item {number}", options)


def _rows_in(content: Any, name: str) -> list[Any]:
    if isinstance(content, list):
        return content
    if not isinstance(content, dict) or any(isinstance(content.get(key), str) for key in ("text", "body")):
        return [content]
    lists = [key for key, value in content.items() if isinstance(value, list) and value and isinstance(value[0], dict)]
    if lists[1:]:
        raise InputError(f"{name}: the file holds several lists ({', '.join(lists)}); keep only the one to review")
    return content[lists[0]] if lists else [content]


def _source(row: Any, number: int, where: str, options: ReadOptions) -> Source:
    if not isinstance(row, dict):
        problem = f'{where}: a row must be an object, such as {{"id": "1", "text": "..."}}'
        return Source(Document(id=number, error=problem), row=number)
    cells, given = _flattened(row), row.get(options.id_column or "id")
    try:
        source = source_of(cells, _layout(row, cells, where, options), number, where, number, untouched=True)
    except InputError as error:
        source = Source(Document(id=number, error=str(error)), row=number, cells=cells)
    if given is None:
        return source
    row_id = given if type(given) in (str, int) else json.dumps(given)
    return replace(source, document=replace(source.document, id=row_id))


def _layout(row: dict[str, Any], cells: dict[str, Cell], where: str, options: ReadOptions) -> Layout:
    for key in ("text", "body", "title"):
        if not isinstance(row.get(key), str | dict | None):
            raise InputError(f'{where}: "{key}" must be a string')
    # Objects need not all have the same keys, so a missing title or id is no mistake.
    absent: dict[str, Any] = {
        option: None
        for option in ("title_column", "id_column", "category_column")
        if (wanted := getattr(options, option)) and wanted not in (*cells, NO_COLUMN)
    }
    strings = {column: cell for column, cell in cells.items() if isinstance(cell, str) and cell.strip()}
    if not options.text_column and cells.keys() & {"text", "body"}:
        # The documented keys are there, so no other is guessed to be the text, even when they are empty.
        absent["text_column"] = "text" if "text" in strings or "body" not in cells else "body"
        named = replace(options, **absent)
        filled = tuple((key, cell not in (None, "")) for key, cell in cells.items())
        return _documented(filled, named.text_column, named.title_column, named.id_column, named.category_column)
    if not options.text_column and not any((role_of(key) or " ")[0] in ("text", "title") for key in strings):
        option = options.spelt("text_column")
        raise ChoiceError(f"{where}: the row has neither a text nor a title; {option} names another key")
    return lay_out(list(cells), [cells], where, replace(options, **absent))


@lru_cache(maxsize=64)
def _documented(filled: tuple[tuple[str, bool], ...], *named: str | None) -> Layout:
    """Most files repeat the same few keys on every line."""
    sample: dict[str, Cell] = {key: "word" if is_filled else None for key, is_filled in filled}
    return lay_out(list(sample), [sample], "", ReadOptions(named[0], named[1], named[2], named[3]))


def _flattened(row: dict[str, Any], prefix: str = "") -> dict[str, Cell]:
    """Nested keys are joined as Decidim joins them in its tables: `body/fr`."""
    cells: dict[str, Cell] = {}
    for key, value in row.items():
        if isinstance(value, dict) and value and prefix.count("/") < _DEEPEST:
            cells |= _flattened(value, f"{prefix}{key}/")
        else:
            cells[prefix + key] = json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
    return cells
