"""`evenhand worker`."""

import click


@click.command("worker")
def command() -> int:
    """Work on the batches of the server that has the same database."""
    from evenhand.api import Evenhand
    from evenhand.jobs.logs import configure_logging
    from evenhand.jobs.worker import work

    engine = Evenhand()
    configure_logging(engine.settings.log_level)
    work(engine)
    return 0
