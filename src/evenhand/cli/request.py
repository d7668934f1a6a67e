"""What the user asked a reviewing command for, and the documents that this names."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

import click

from evenhand.core.document import Document
from evenhand.core.errors import InputError, describe
from evenhand.core.source import Source
from evenhand.documents.options import ReadOptions
from evenhand.documents.reading import files_in, read_file, read_stream

_STANDARD_INPUT = Path("-")


@dataclass
class Request:
    """The values of `review_options` and `exception_options`."""

    files: Sequence[Path] = ()
    text: str | None = None
    title: str = ""
    lang: str | None = None
    category: str | None = None
    output_format: str | None = None
    output: Path | None = None
    provider: str | None = None
    charter: Path | None = None
    text_column: str | None = None
    title_column: str | None = None
    id_column: str | None = None
    category_column: str | None = None
    sheet: str | None = None
    drop_columns: Sequence[str] = ()
    delimiter: str | None = None
    allow: Sequence[str] = ()
    silence: Sequence[str] = ()

    @property
    def several_inputs(self) -> bool:
        return len(self.files) > 1 or any(path.is_dir() for path in self.files)


def input_files(request: Request, options: ReadOptions) -> list[Path]:
    """The files to read, with folders opened; none for a typed text. Refuses an output that would replace one."""
    if request.text is not None or request.title:
        if request.files:
            raise click.UsageError("give files or --text and --title, not both")
        paths = []
    elif request.files:
        paths = [file for path in request.files for file in _opened(path, options)]
    elif sys.stdin is None or sys.stdin.isatty():
        raise click.UsageError("give a file, - for standard input, or --text")
    else:
        paths = [_STANDARD_INPUT]
    if request.output and request.output.is_file():
        for path in [*paths, *([request.charter] if request.charter else [])]:
            actual = Path("/dev/stdin") if path == _STANDARD_INPUT else path
            if actual.exists() and actual.samefile(request.output):
                raise InputError(f"{request.output} is an input, so it cannot be the output")
    return paths


def read_sources(request: Request, paths: Sequence[Path], options: ReadOptions) -> Iterator[Source]:
    """Among several files, one that cannot be read fails alone, as a row does."""
    if not paths:
        yield Source(Document(request.text or "", request.title, category=request.category, lang=request.lang))
    for path in paths:
        try:
            for source in _read(path, options):
                document = source.document
                if source.verbatim and not document.text.strip():
                    # pre-commit passes whichever files changed, and a lone empty one must not block the commit.
                    if not (request.several_inputs or os.environ.get("PRE_COMMIT")):
                        raise InputError(f"{document.id}: there is no text in it")
                    options.notify(f"{document.id}: empty, so skipped")
                    continue
                yield replace(source, document=replace(document, lang=document.lang or request.lang))
        except (InputError, OSError) as error:
            if not request.several_inputs:
                raise
            yield Source(Document(id=str(path), error=describe(error)), path)


def _opened(path: Path, options: ReadOptions) -> list[Path]:
    return files_in(path, options.notify) if path.is_dir() else [path]


def _read(path: Path, options: ReadOptions) -> Iterator[Source]:
    if path == _STANDARD_INPUT:
        return read_stream(cast(io.BufferedReader, sys.stdin.buffer), "standard input", options)
    return read_file(path, options)
