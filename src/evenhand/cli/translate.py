"""`evenhand translate`."""

from typing import Any

import click

from evenhand.cli.options import review_options


@click.command("translate")
@review_options
@click.option("--to", "--target", "target", metavar="LANG", help="By default fr for English, and en for the rest.")
@click.option("--from", "--source", "source", metavar="LANG", help="The language of every text. Identified by default.")
def command(target: str | None, source: str | None, **request: Any) -> int:
    """Translate, with placeholders, numbers and links intact."""
    from evenhand.cli.review import Request, review

    return review("translate", Request(**request), {"target": target, "source": source})
