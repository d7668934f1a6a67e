"""Opens what the user names, and streams its documents."""

import io
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from evenhand.core.errors import EvenhandError, InputError, describe
from evenhand.core.source import Source
from evenhand.documents.decoding import head_of
from evenhand.documents.json_rows import json_lines
from evenhand.documents.options import ReadOptions
from evenhand.documents.picture_files import PICTURE_SUFFIXES, is_picture
from evenhand.documents.plain import whole

Reader = Callable[[Path, str, ReadOptions], Iterable[Source]]
"""Takes the file, its name for messages and ids, and the options."""

_PLAIN = "evenhand.documents.plain:read"
# Named, not imported: a format's library loads when a file needs it.
READERS = {
    ".txt": _PLAIN,
    ".md": _PLAIN,
    ".markdown": _PLAIN,
    ".rst": _PLAIN,
    ".jsonl": "evenhand.documents.json_rows:read_lines",
    ".ndjson": "evenhand.documents.json_rows:read_lines",
    ".json": "evenhand.documents.json_rows:read_whole",
    ".csv": "evenhand.documents.delimited:read",
    ".tsv": "evenhand.documents.delimited:read",
    ".xlsx": "evenhand.documents.workbooks:read",
    ".xlsm": "evenhand.documents.workbooks:read",
    ".xls": "evenhand.documents.workbooks:read",
    ".ods": "evenhand.documents.workbooks:read",
    ".docx": "evenhand.documents.word:read",
    ".pdf": "evenhand.documents.pdf:read",
    ".html": "evenhand.documents.markup:read",
    ".htm": "evenhand.documents.markup:read",
    **dict.fromkeys(PICTURE_SUFFIXES, "evenhand.documents.picture_files:read"),
}
_SAVE_AS = dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), ".docx") | {".numbers": ".xlsx"}
_JSON_ROW = re.compile(r'\s*(?:.*[\r\n]\s*)?\{\s*"[^"\r\n]*"\s*:')
# What is left of a byte that fits no character, and of a UTF-8 accent or quote that was read as Windows-1252.
_GARBLED = re.compile("\ufffd|Ã[\xa0-\xbf€‰‡]|â€|Å“|Â[\xa0«»°]")


def read_file(path: Path, options: ReadOptions | None = None, name: str | None = None) -> Generator[Source, None, None]:
    """Streams a file's documents. `name` stands for it in messages, and its suffix gives the format.

    A broken row is a document with an `error`. A file that cannot be read raises an `InputError`.
    """
    name = name or str(path)
    suffix = Path(name).suffix.lower()
    if suffix in _SAVE_AS:
        raise InputError(f"{name}: {suffix} files cannot be read; save it as {_SAVE_AS[suffix]}")
    reader: Reader = resolve_name(READERS.get(suffix, _PLAIN))
    options, count = options or ReadOptions(), 0
    with explained(name):
        for source in _warned_if_garbled(reader(path, name, options), name, options):
            count += 1
            yield replace(source, path=path)
    if not count:
        raise InputError(f"{name}: the file has no rows")


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turns whatever goes wrong in reading a file into one line that names it."""
    try:
        yield
    except EvenhandError:
        raise
    except Exception as error:  # Each library has its own errors for a damaged file.
        if isinstance(error, OSError) and error.filename:
            raise InputError(f"{name}: {error.strerror}") from error
        problem = f"the file is damaged, or is not a {Path(name).suffix} file"
        raise InputError(f"{name}: {problem} ({describe(error):.120})") from error


def read_stream(stream: io.BufferedReader, name: str, options: ReadOptions) -> Iterator[Source]:
    """JSON lines if its first or second line opens a JSON object, and otherwise one text or picture."""
    if not is_picture(stream.peek()) and _JSON_ROW.match(head_of(stream, name)[:4096]):
        yield from _warned_if_garbled(json_lines(stream, name, options), name, options)
    else:
        yield from _warned_if_garbled([whole(stream, name, options)], name, options)


def _warned_if_garbled(sources: Iterable[Source], name: str, options: ReadOptions) -> Iterator[Source]:
    """A garbled insult or name can pass unseen."""
    warning = "Some characters are garbled, as when a file mixes UTF-8 and Windows-1252, so words may be missed."
    told = False
    for source in sources:
        document = source.document
        if not _GARBLED.search(document.whole):
            yield source
            continue
        if not told:
            options.notify(f"{name}{f', row {source.row}' if source.row else ''}: {warning}")
            told = True
        yield replace(source, document=replace(document, warnings=(*document.warnings, warning)))


def files_in(folder: Path, notify: Callable[[str], None]) -> list[Path]:
    """The files under a folder that have a reader, by name. Hidden files and Office's lock files do not count."""
    found = sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    )
    readable = [path for path in found if path.suffix.lower() in READERS or path.suffix.lower() in _SAVE_AS]
    if not readable:
        raise InputError(f"{folder}: the folder holds no file that can be read")
    if others := {path.suffix.lower() or "no suffix" for path in set(found) - set(readable)}:
        notify(f"{folder}: files of other kinds were not read ({', '.join(sorted(others))})")
    return readable
