"""`evenhand correct`."""

from typing import Any

import click

from evenhand.cli.options import review_options


@click.command("correct")
@review_options
def command(**request: Any) -> int:
    """Mend spelling, grammar and typography."""
    from evenhand.cli.review import Request, review

    return review("correct", Request(**request))
