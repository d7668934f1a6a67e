"""A text file in, as one document."""

import io
from collections.abc import Iterator
from pathlib import Path

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.source import Source
from evenhand.documents.decoding import decode, open_bytes
from evenhand.documents.options import ReadOptions, too_long


def read(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    with open_bytes(path) as stream:
        yield whole_text(stream, name, options)


def whole_text(stream: io.BufferedReader, name: str, options: ReadOptions) -> Source:
    # UTF-16 takes twice the room. The exact limit is the agent's to apply.
    largest = 2 * options.max_text_bytes + 2
    data = stream.read(largest + 1)
    text = decode(data, name)
    if len(data) > largest:
        raise InputError(too_long(name, options))
    return Source(Document(text, id=name), verbatim=True)
