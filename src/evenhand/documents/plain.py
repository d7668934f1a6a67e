"""A text file in, or a picture that has no suffix to say so, as one document."""

import io
from collections.abc import Iterator
from pathlib import Path

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.source import Source
from evenhand.documents.decoding import decode, open_bytes
from evenhand.documents.options import MAX_FILE_BYTES, ReadOptions, too_long
from evenhand.documents.picture_files import is_picture


def read(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    with open_bytes(path) as stream:
        yield whole(stream, name, options)


def whole(stream: io.BufferedReader, name: str, options: ReadOptions) -> Source:
    if is_picture(stream.peek()):
        if len(picture := stream.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
            raise InputError(f"{name}: the picture is over the limit of {MAX_FILE_BYTES:,} bytes")
        return Source(Document(image=picture, id=name))
    # UTF-16 takes twice the room. The exact limit is the agent's to apply.
    largest = 2 * options.max_text_bytes + 2
    data = stream.read(largest + 1)
    if len(data) > largest:
        raise InputError(too_long(name, options))
    return Source(Document(decode(data, name), id=name), verbatim=True)
