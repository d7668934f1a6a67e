"""The arguments that every reviewing command takes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FORMATS = ("text", "json", "jsonl", "html")

Command = Callable[..., int]


def review_options(command: Command) -> Command:
    decorators: list[Callable[[Any], Any]] = [
        click.argument("files", nargs=-1, type=click.Path(exists=True, allow_dash=True, path_type=Path)),
        click.option("--text", help="A text to review, instead of files."),
        click.option("--title", default="", help="Its title."),
        click.option("--lang", help="The language of texts that do not give one. Identified by default."),
        click.option(
            "--format", "output_format", type=click.Choice(FORMATS), help="By default, that of --output, or text."
        ),
        click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."),
        click.option("--charter", type=click.Path(path_type=Path), help="A charter file, instead of the default."),
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command
