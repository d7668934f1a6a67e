"""`evenhand risk`."""

from typing import Any

import click

from evenhand.cli.options import review_options


@click.command("risk")
@review_options
@click.option("--top-k", type=int, help="How many risks to list. 5 by default.")
@click.option("--rmf-per-risk", type=int, default=3, help="How many actions to give for each. 3 by default.")
def command(top_k: int | None, rmf_per_risk: int, **request: Any) -> int:
    """Assess AI systems: their risks, what to do, and their EU AI Act tier.

    A text or a document describes one system; a table describes one a row.
    """
    from evenhand.cli.review import Request, review

    return review("risk", Request(**request), {"top_k": top_k, "rmf_per_risk": rmf_per_risk})
