"""`evenhand worker`."""

import click


@click.command("worker")
@click.option("--provider", help="A language model's provider. Give it the same as the server.")
def command(provider: str | None) -> int:
    """Work on the batches of the server that has the same database."""
    from evenhand.api import Evenhand
    from evenhand.jobs.worker import work

    work(Evenhand(llm_provider=provider))
    return 0
