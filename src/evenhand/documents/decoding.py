"""Bytes into text."""

from pathlib import Path

from charset_normalizer import from_bytes

from evenhand.core.errors import InputError

# Left to choose among all encodings, the library misreads short French files.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, name: str) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name}: this is a binary file, not text in UTF-8, UTF-16 or Windows-1252")
    return text


def read_text(path: Path, largest: int) -> str:
    with path.open("rb") as stream:
        data = stream.read(largest + 1)
    if len(data) > largest:
        raise InputError(f"{path}: the file is over the limit of {largest:,} bytes")
    return decode(data, str(path))
