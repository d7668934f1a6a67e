"""Bytes into text."""

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import filterfalse
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from evenhand.core.errors import InputError

# Left to choose among all encodings, the library misreads short French files.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BLOCK_BYTES = 65_536
_CONTROLS = re.compile(r"\x00+|[\x01-\x08\x0e-\x1a]")


def decode(data: bytes, name: str) -> str:
    return str(_match(data, name))


def open_bytes(path: Path) -> io.BufferedReader:
    return io.BufferedReader(io.FileIO(path), _BLOCK_BYTES)


def read_text(path: Path, largest: int) -> str:
    with path.open("rb") as stream:
        data = stream.read(largest + 1)
    if len(data) > largest:
        raise InputError(f"{path}: the file is over the limit of {largest:,} bytes")
    return decode(data, str(path))


def head_of(stream: io.BufferedReader, name: str) -> str:
    """How the stream begins. Nothing is consumed."""
    return decode(_whole_characters(stream.peek()), name)


def lines_of(stream: io.BufferedReader, name: str, longest: int) -> Iterator[str]:
    """Lines with their endings. One of `longest` characters or more comes as an empty string."""
    text = io.TextIOWrapper(stream, _match(_sample(stream), name).encoding, "replace", newline="")
    while line := text.readline(longest):
        if len(line) < longest:
            yield line.removeprefix("\ufeff")  # Files that were joined end to end have a mark each.
            continue
        while line and not line.endswith(("\n", "\r")):
            line = text.readline(longest)
        yield ""


def _match(data: bytes, name: str) -> CharsetMatch:
    # With no chunk to judge, the library takes the first encoding that fits. Judging, it can garble valid UTF-8.
    match = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False).best()
    if match is None or _is_binary(str(match)[:_BLOCK_BYTES]):
        raise InputError(
            f"{name}: the file is binary, or is not all in one of UTF-8, Windows-1252 and UTF-16 with its BOM; "
            "save it as UTF-8"
        )
    return match


def _is_binary(head: str) -> bool:
    """The stray NUL that a database export leaves after a text does not make it so."""
    dense = 50 * len(_CONTROLS.findall(head)) > len(head) or 2 * head.count("\0") > len(head)
    return head.startswith("%PDF-") or ("\0" in head and dense)


def _sample(stream: io.BufferedReader) -> bytes:
    """Of a file too long to hold, the first stretch that is more than ASCII. Of a pipe, what has come so far."""
    if not stream.seekable():
        return _whole_characters(stream.peek())
    start, blocks = stream.tell(), iter(partial(stream.read, _BLOCK_BYTES), b"")
    first = stream.peek()
    sample = next(filterfalse(bytes.isascii, blocks), first) + next(blocks, b"")
    is_cut = bool(stream.peek())
    stream.seek(start)
    return _whole_characters(sample) if is_cut else sample


def _whole_characters(data: bytes) -> bytes:
    """Two ASCII bytes at an even offset end a character in each of the encodings."""
    return data[: next((end for end in range(len(data) // 2 * 2, 0, -2) if data[end - 2 : end].isascii()), 0)]
