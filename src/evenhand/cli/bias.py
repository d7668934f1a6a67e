"""`evenhand bias`."""

from typing import Any

import click

from evenhand.cli.options import exception_options, review_options


@click.command("bias")
@review_options
@exception_options
@click.option("--summary/--no-summary", default=None, help="By default, texts of over 500 characters get a summary.")
def command(summary: bool | None, **request: Any) -> int:
    """Find biased wording, and suggest better."""
    from evenhand.cli.review import Request, review

    return review("bias", Request(**request), {"enable_summary": summary})
