"""Reads an uploaded file into documents."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from evenhand.api import Evenhand
from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.source import Source
from evenhand.documents.options import ReadOptions
from evenhand.documents.reading import read_file
from evenhand.features.pictures import words_in


def file_name(file: UploadFile) -> str:
    """A label, whose suffix gives the format. Nothing is ever opened by it."""
    return "".join(filter(str.isprintable, PureWindowsPath(file.filename or "").name))[-200:] or "upload"


def read_options(
    engine: Evenhand, columns: Mapping[str, str | None], notify: Callable[[str], None] = lambda note: None
) -> ReadOptions:
    return ReadOptions(
        text_column=columns.get("text_column"),
        title_column=columns.get("title_column"),
        id_column=columns.get("id_column"),
        category_column=columns.get("category_column"),
        sheet=columns.get("sheet"),
        max_text_bytes=engine.settings.max_text_bytes,
        ocr=partial(words_in, engine.tools, notify),
        notify=notify,
    )


@contextmanager
def on_disk(content: bytes, name: str) -> Iterator[Path]:
    """A private copy, as some formats are read from a path."""
    suffix = Path(name).suffix.lower()
    with TemporaryDirectory(prefix="evenhand-") as folder:
        path = Path(folder, f"upload{suffix}" if suffix[1:].isalnum() and len(suffix) < 10 else "upload")
        path.write_bytes(content)
        yield path


@contextmanager
def opened(content: bytes, name: str, options: ReadOptions) -> Iterator[Iterator[Source]]:
    with on_disk(content, name) as path, closing(read_file(path, options, name)) as sources:
        yield sources


def read_single(file: UploadFile, engine: Evenhand) -> Document:
    notes: list[str] = []
    with opened(file.file.read(), file_name(file), read_options(engine, {}, notes.append)) as sources:
        found = list(islice(sources, 2))
    if len(found) != 1:
        raise InputError("that file does not hold exactly one document: send a table to /v1/batches/upload")
    document = found[0].document
    return replace(document, warnings=(*document.warnings, *notes))
