"""`evenhand serve`."""

from pathlib import Path
from typing import Any

import click


@click.command("serve")
@click.option("--host", help="The address to listen on: 127.0.0.1 by default. Any but loopback needs keys.")
@click.option("--port", type=int, help="8000 by default; 0 takes a free one.")
@click.option("--charter", type=click.Path(path_type=Path), help="A charter file, instead of the default.")
@click.option("--worker/--no-worker", default=True, help="Work on batches here, or leave them to `evenhand worker`.")
@click.option("--reload/--no-reload", default=None, help="Restart when the code or the charter file changes.")
def command(worker: bool, **given: Any) -> int:
    """Start the HTTP service and the web app."""
    from evenhand.core.settings import load_settings

    settings = load_settings(**given)
    if not settings.reload:
        _serve(worker, given)
        return 0

    import watchfiles

    watched = [Path(__file__).parents[1], *([settings.charter] if settings.charter else [])]
    watchfiles.run_process(*watched, target=_serve, args=(worker, given), sigint_timeout=settings.drain_seconds)
    return 0


def _serve(worker: bool, given: dict[str, Any]) -> None:
    from evenhand.api import Evenhand
    from evenhand.jobs.logs import configure_logging
    from evenhand.server.process import serve

    engine = Evenhand(**given)
    configure_logging(engine.settings.log_level)
    serve(engine, with_worker=worker)
