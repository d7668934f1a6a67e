"""`evenhand anonymize`."""

from typing import Any

import click

from evenhand.cli.options import review_options


@click.command("anonymize")
@review_options
def command(**request: Any) -> int:
    """Replace personal data with placeholders."""
    from evenhand.cli.review import Request, review

    return review("anonymize", Request(**request))
