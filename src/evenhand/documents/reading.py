"""Opens what the user names, and streams its documents."""

import io
from collections.abc import Iterator
from pathlib import Path

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.documents.decoding import decode
from evenhand.documents.json_lines import read_json_lines


def read_file(path: Path, max_text_bytes: int) -> Iterator[Document]:
    with path.open("rb") as stream:
        if path.suffix.lower() in (".jsonl", ".ndjson"):
            yield from read_json_lines(stream, str(path), max_text_bytes)
        else:
            yield _whole(stream, str(path), max_text_bytes)


def read_stream(stream: io.BufferedReader, name: str, max_text_bytes: int) -> Iterator[Document]:
    """JSON lines if it opens with a brace, and otherwise one text."""
    if stream.peek(1).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        yield from read_json_lines(stream, name, max_text_bytes)
    else:
        yield _whole(stream, name, max_text_bytes)


def _whole(stream: io.BufferedReader, name: str, max_text_bytes: int) -> Document:
    # UTF-16 takes twice the room. The exact limit is the agent's to apply.
    data = stream.read(2 * max_text_bytes + 3)
    if len(data) > 2 * max_text_bytes + 2:
        raise InputError(f"{name}: the text is over the limit of {max_text_bytes:,} bytes (EVENHAND_MAX_TEXT_BYTES)")
    return Document(decode(data, name), id=name)
