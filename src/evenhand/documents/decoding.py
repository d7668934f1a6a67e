"""Bytes into text."""

import io
import re
from collections.abc import Iterator
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from evenhand.core.errors import InputError

# Left to choose among all encodings, the library misreads short French files.
_ENCODINGS = ["utf_8", "cp1252"]
_NOT_ASCII = bytes(range(128, 256))
_CONTROLS = re.compile(rb"\x00+|[\x01-\x08\x0e-\x1a]")
_HEAD_BYTES = 65_536
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]|\xe2[\x80-\xbf]{2}|\xc2[\xa0-\xbb]|\xc5[\x92\x93]|\xf0\x9f")


def open_bytes(path: Path) -> io.BufferedReader:
    return io.BufferedReader(io.FileIO(path), _HEAD_BYTES)


def decode(data: bytes, name: str) -> str:
    return "".join(lines_of(io.BufferedReader(io.BytesIO(data), _HEAD_BYTES), name, len(data) + 1))


def read_text(path: Path, largest: int) -> str:
    with path.open("rb") as stream:
        data = stream.read(largest + 1)
    if len(data) > largest:
        raise InputError(f"{path}: the file is over the limit of {largest:,} bytes")
    return decode(data, str(path))


def head_of(stream: io.BufferedReader, name: str) -> str:
    """How the stream begins. Nothing is consumed."""
    return stream.peek().decode(_encoding(stream, name), "replace").lstrip("\ufeff")


def lines_of(stream: io.BufferedReader, name: str, longest: int) -> Iterator[str]:
    """Lines with their endings. One of `longest` units or more comes as an empty string."""
    encoding = _encoding(stream, name)
    wide = encoding == "utf_16"
    # Latin-1 only cuts the lines, and gives their bytes back unchanged.
    text = io.TextIOWrapper(stream, encoding if wide else "latin_1", "replace", newline="")
    while line := text.readline(longest):
        if len(line) < longest:
            yield (line if wide else _decoded(line.encode("latin_1"), encoding)).removeprefix("\ufeff")
            continue
        while line and not line.endswith(("\n", "\r")):
            line = text.readline(longest)
        yield ""


def _encoding(stream: io.BufferedReader, name: str) -> str:
    head = stream.peek()
    if head.startswith((b"\xff\xfe", b"\xfe\xff")) and head[2:4] != b"\0\0":
        return "utf_16"
    if _is_binary(head):
        raise InputError(f"{name}: this is a binary file, not text in UTF-8, Windows-1252 or UTF-16 with its BOM")
    # The head can end inside a character. And asked for its best, the library may garble valid UTF-8.
    matches = from_bytes(head.rstrip(_NOT_ASCII), cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    return "utf_8" if not matches or any("utf_8" in match.could_be_from_charset for match in matches) else "cp1252"


def _is_binary(head: bytes) -> bool:
    """The stray NUL that a database export leaves after a text does not make it so."""
    dense = 50 * len(_CONTROLS.findall(head)) > len(head) or 2 * head.count(0) > len(head)
    return head.startswith(b"%PDF-") or (b"\0" in head and dense)


def _decoded(line: bytes, encoding: str) -> str:
    """The guess rests on the head of the file, and rows that were appended later may be in the other encoding."""
    if _UTF8_ACCENT.search(line) or line.startswith(b"\xef\xbb\xbf"):
        return line.decode("utf_8", "replace")
    try:
        return line.decode(encoding)
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
