"""`evenhand run`."""

from typing import Any

import click

from evenhand.cli.options import review_options


@click.command("run")
@click.argument("feature")
@review_options
def command(feature: str, **request: Any) -> int:
    """Run any feature by name, another package's too."""
    from evenhand.cli.review import Request, review

    return review(feature, Request(**request))
