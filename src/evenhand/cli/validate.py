"""`evenhand validate`."""

from typing import Any

import click

from evenhand.cli.options import review_options


@click.command("validate")
@review_options
@click.option("--category", help="The category that the author of --text chose.")
def command(**request: Any) -> int:
    """Check contributions against a charter, and categorise them."""
    from evenhand.cli.review import Request, review

    return review("validate", Request(**request))
