"""What every reviewing command does: read, run, write, and work out the exit status."""

import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TextIO

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from evenhand.api import Evenhand
from evenhand.cli.main import complain
from evenhand.cli.options import FORMATS
from evenhand.core.document import Document
from evenhand.core.errors import InputError, describe
from evenhand.core.result import Result
from evenhand.documents.reading import read_file, read_stream
from evenhand.render.json_output import write_json_array, write_json_lines, write_json_object
from evenhand.render.report import write_report
from evenhand.render.terminal import write_text

_WRITERS = {"text": write_text, "json": write_json_array, "jsonl": write_json_lines, "html": write_report}
_STANDARD_INPUT = Path("-")


@dataclass
class Request:
    """The values of `review_options`."""

    files: Sequence[Path]
    text: str | None
    title: str
    lang: str | None
    output_format: str | None
    output: Path | None
    charter: Path | None
    category: str | None = None


def review(feature: str, request: Request, options: Mapping[str, Any] | None = None) -> int:
    _check(request)
    engine = Evenhand(charter=request.charter)
    tally = _Tally()
    results = tally.count(engine.run(feature, _documents(request, engine.settings.max_text_bytes), **options or {}))
    output_format = request.output_format or _format_of(request.output)
    single = request.text is not None or bool(request.title)
    writer = write_json_object if single and output_format == "json" else _WRITERS[output_format]
    with _destination(request.output) as stream:
        writer(results if stream.isatty() else _with_progress(results), stream)
    return tally.status


def _check(request: Request) -> None:
    typed = request.text is not None or bool(request.title)
    if typed and request.files:
        raise click.UsageError("give files or --text and --title, not both")
    if not typed and not request.files:
        if sys.stdin.isatty():
            raise click.UsageError("give a file, - for standard input, or --text")
        request.files = [_STANDARD_INPUT]
    if request.output and request.output.exists():
        for path in request.files:
            if path != _STANDARD_INPUT and path.samefile(request.output):
                raise InputError(f"{path} is an input, so it cannot be the output")


def _documents(request: Request, max_text_bytes: int) -> Iterator[Document]:
    if not request.files:
        yield Document(request.text or "", request.title, category=request.category, lang=request.lang)
    for path in request.files:
        if path == _STANDARD_INPUT:
            documents = read_stream(sys.stdin.buffer, "standard input", max_text_bytes)  # type: ignore[arg-type]
        else:
            documents = read_file(path, max_text_bytes)
        try:
            yield from (replace(document, lang=document.lang or request.lang) for document in documents)
        except (InputError, OSError) as error:
            if len(request.files) == 1:
                raise
            yield Document(id=str(path), error=describe(error))


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower().lstrip(".") if output else ""
    return suffix if suffix in FORMATS else "text"


@contextmanager
def _destination(output: Path | None) -> Iterator[TextIO]:
    if output is None:
        yield sys.stdout
        return
    if not output.parent.is_dir():
        raise InputError(f"{output}: its folder does not exist")
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".evenhand-") as folder:
        draft = Path(folder, output.name)
        with draft.open("w", encoding="utf-8") as stream:
            yield stream
        draft.replace(output)


def _with_progress(results: Iterable[Result]) -> Iterator[Result]:
    console = Console(stderr=True)
    columns = TextColumn("Reviewing"), BarColumn(), TextColumn("{task.completed:,.0f} done"), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as progress:
        yield from progress.track(results)


class _Tally:
    """The exit status so far. Errors go to standard error as they come, each once."""

    def __init__(self) -> None:
        self.status = 0
        self._last_errors: list[str] = []

    def count(self, results: Iterable[Result]) -> Iterator[Result]:
        for result in results:
            self.status = max(self.status, 2 if result.status == "failed" else int(result.needs_action))
            if result.errors and result.errors != self._last_errors:
                self._last_errors = result.errors
                complain("; ".join(result.errors))
            yield result
