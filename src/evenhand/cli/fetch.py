"""`evenhand fetch`."""

from pathlib import Path

import click


@click.command("fetch")
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path | None) -> None:
    """Download and build the model now.

    With FOLDER, put it there, to carry to a machine with no network and name in EVENHAND_MODEL_DIR.
    """
    from evenhand.core.settings import load_settings
    from evenhand.tools.encoder.fetch import fetch_model

    click.echo(fetch_model(load_settings(), folder))
