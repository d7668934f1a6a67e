"""Finds the writer of a format, and gives it a file that appears whole or not at all."""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any

from evenhand.core.errors import InputError
from evenhand.render.formats import FORMATS, OWN_WRITERS, format_of
from evenhand.render.review import Review, WriteOptions


def write_reviews(
    feature: str,
    reviews: Iterable[Review],
    output: Path | None,
    output_format: str | None = None,
    options: WriteOptions | None = None,
) -> None:
    """Writes to `output`, or to standard output. Without a format, the suffix gives it."""
    name = output_format or format_of(output, feature)
    if name not in FORMATS:
        raise InputError(f"there is no format named {name}; the formats are {', '.join(FORMATS)}")
    chosen, options = FORMATS[name], options or WriteOptions()
    if chosen.binary and output is None and sys.stdout.isatty():
        raise InputError(f"the {name} format needs --output")
    with destination(output, chosen.binary) as stream:
        if own := OWN_WRITERS.get((feature, name)):
            resolve_name(own)((review.result for review in reviews), stream, options)
        else:
            resolve_name(chosen.writer)(reviews, stream, options)


@contextmanager
def destination(output: Path | None, binary: bool) -> Iterator[IO[Any]]:
    if output is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")
        yield sys.stdout.buffer if binary else sys.stdout
        sys.stdout.flush()
        return
    with (
        _draft(output) as path,
        path.open("wb") if binary else path.open("w", encoding="utf-8", errors="replace", newline="") as stream,
    ):
        yield stream


@contextmanager
def _draft(output: Path) -> Iterator[Path]:
    if output.exists() and not output.is_file():  # A pipe or a device, such as /dev/null, must not be replaced.
        yield output
        return
    target = output.resolve()
    try:
        # In a folder of its own, the draft is private until it is whole, and still gets a new file's permissions.
        folder = tempfile.TemporaryDirectory(dir=target.parent, prefix=".evenhand-")
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise InputError(f"{output}: {cause}") from error
    with folder:
        draft = Path(folder.name, target.name)
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
