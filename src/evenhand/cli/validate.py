"""`evenhand validate`."""

from typing import Any

import click

from evenhand.cli.options import exception_options, review_options


@click.command("validate")
@review_options
@exception_options
@click.option("--category", help="The category that the author of --text chose.")
@click.option("--anonymize", is_flag=True, help="Mask personal data too. Only JSON then shows the original.")
@click.option("--correct", is_flag=True, help="Correct spelling and typography too.")
@click.option("--translate", "target", metavar="LANG", help="Translate the publishable text into this language.")
def command(anonymize: bool, correct: bool, target: str | None, **request: Any) -> int:
    """Check contributions against a charter, and categorise them."""
    from evenhand.cli.review import Request, review

    also: dict[str, dict[str, Any]] = {}
    if anonymize:
        also["anonymize"] = {}
    if correct:
        also["correct"] = {}
    if target:
        also["translate"] = {"target": target}
    return review("validate", Request(**request), also=also)
