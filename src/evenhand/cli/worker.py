"""`evenhand worker`."""

import click


@click.command("worker")
def command() -> int:
    """Work on the batches of the server that has the same database."""
    from evenhand.api import Evenhand
    from evenhand.jobs.worker import work

    work(Evenhand())
    return 0
