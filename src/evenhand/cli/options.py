"""The arguments that every reviewing command takes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from evenhand.render.formats import FORMATS

Command = Callable[..., int]


def review_options(command: Command) -> Command:
    return _with(
        command,
        click.argument("files", nargs=-1, type=click.Path(allow_dash=True, readable=False, path_type=Path)),
        click.option("--text", help="A text to review, instead of files."),
        click.option("--title", default="", help="Its title."),
        click.option("--lang", help="The language of texts that do not give one. Identified by default."),
        click.option(
            "--format",
            "output_format",
            type=click.Choice(list(FORMATS)),
            help="By default, that of --output, or text.",
        ),
        click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."),
        click.option("--provider", metavar="NAME", help="A language model's provider. By default, none is used."),
        click.option("--charter", type=click.Path(path_type=Path), help="A charter file, instead of the default."),
        click.option("--text-column", metavar="NAME", help="The column of a table that holds the text."),
        click.option("--title-column", metavar="NAME", help="The column that holds the title, or - for none."),
        click.option("--id-column", metavar="NAME", help="The column that identifies a row, or - for none."),
        click.option("--category-column", metavar="NAME", help="The column that holds the author's category, or -."),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook, by name or by number from 1."),
        click.option(
            "--drop-column",
            "drop_columns",
            metavar="NAME",
            multiple=True,
            help="Leave this column out of a CSV or XLSX output. Can be repeated.",
        ),
        click.option(
            "--delimiter",
            type=click.Choice([";", ","]),
            help="Of a CSV output. By default a semicolon, for French Excel; a comma for a risk register.",
        ),
    )


def exception_options(command: Command) -> Command:
    """For the commands that apply rules."""
    return _with(
        command,
        click.option("--allow", metavar="TERM", multiple=True, help="Never report these words. Can be repeated."),
        click.option("--silence", metavar="RULE_ID", multiple=True, help="Leave this rule out. Can be repeated."),
    )


def _with(command: Command, *decorators: Callable[[Any], Any]) -> Command:
    for decorator in reversed(decorators):
        command = decorator(command)
    return command
