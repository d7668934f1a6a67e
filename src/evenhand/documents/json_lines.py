"""JSON lines in: one document a line. A broken line fails alone."""

import json
from collections.abc import Iterator
from typing import IO, Any

from evenhand.core.document import Document
from evenhand.core.errors import InputError

# A character can take six bytes as a JSON escape, and a row has other fields.
_LINE_TO_TEXT = 8


def read_json_lines(stream: IO[bytes], name: str, max_text_bytes: int) -> Iterator[Document]:
    longest = _LINE_TO_TEXT * max_text_bytes
    for number, line in enumerate(iter(lambda: stream.readline(longest), b""), start=1):
        if b"\0" in line:
            raise InputError(f"{name}: this is a binary file, not JSON lines in UTF-8")
        where = f"{name}, line {number}"
        if len(line) == longest and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = stream.readline(longest)
            yield Document(id=number, error=f"{where}: the row is over the limit of {max_text_bytes:,} bytes a text")
        elif line.strip():
            try:
                yield document_of(json.loads(line), number, where)
            except (ValueError, RecursionError) as error:
                yield Document(id=number, error=f"{where}: this is not valid JSON ({getattr(error, 'msg', error)})")


def document_of(row: Any, number: int, where: str) -> Document:
    """A row without an id gets its number."""
    if not isinstance(row, dict):
        return Document(id=number, error=f'{where}: a row must be an object, such as {{"id": "1", "text": "..."}}')
    given = row.get("id")
    row_id = number if given is None else given if type(given) in (str, int) else json.dumps(given)
    values = {name: row.get(name) for name in ("text", "title", "category", "lang")}
    if values["text"] in (None, ""):
        values["text"] = row.get("body")
    if wrong := [name for name, value in values.items() if not isinstance(value, str | None)]:
        return Document(id=row_id, error=f'{where}: "{wrong[0]}" must be a string')
    text, title = values["text"] or "", values["title"] or ""
    if not (text.strip() or title.strip()):
        return Document(id=row_id, error=f"{where}: the row has neither a text nor a title")
    return Document(text, title, row_id, values["category"], values["lang"])
