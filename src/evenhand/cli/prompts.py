"""`evenhand prompts`."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from evenhand.cli.main import complain

_names = click.argument("names", nargs=-1)


@click.group("prompts")
def command() -> None:
    """List the language model's prompts, and sync them with Opik. Without NAMES, a command takes them all."""


@command.command("list")
def list_prompts() -> None:
    """Show the version and the file of each prompt in use."""
    from evenhand.core.settings import load_settings
    from evenhand.tools.prompts.files import load_prompt, pulled_copy

    home = load_settings().home
    for packaged in _chosen(()):
        copy = pulled_copy(packaged.stem, home)
        click.echo(f"{load_prompt(packaged, home).label}\t{copy if copy.is_file() else packaged}")


@command.command()
@_names
def push(names: Sequence[str]) -> int:
    """Send the prompts in use to Opik, as new versions where they differ."""
    return _sync("push", names)


@command.command()
@_names
def pull(names: Sequence[str]) -> int:
    """Use Opik's latest versions from now on."""
    return _sync("pull", names)


@command.command()
@_names
def reset(names: Sequence[str]) -> None:
    """Go back to the packaged prompts, deleting the copies in the data folder."""
    from evenhand.core.settings import load_settings
    from evenhand.tools.prompts.files import pulled_copy

    home = load_settings().home
    for packaged in _chosen(names):
        if (copy := pulled_copy(packaged.stem, home)).is_file():
            copy.unlink()
            click.echo(f"{packaged.stem}: back to the packaged prompt")


def _sync(action: str, names: Sequence[str]) -> int:
    from evenhand.core.errors import ConfigurationError
    from evenhand.core.settings import load_settings
    from evenhand.tools.prompts.opik import PromptLibrary

    chosen, status = _chosen(names), 0
    with closing(PromptLibrary(load_settings())) as library:
        for packaged in chosen:
            try:
                click.echo(f"{packaged.stem}: {getattr(library, action)(packaged)}")
            except ConfigurationError as error:
                complain(f"{packaged.stem}: {error}")
                status = 2
    return status


def _chosen(names: Sequence[str]) -> list[Path]:
    from evenhand.tools.prompts.files import packaged_prompts

    prompts = packaged_prompts()
    if unknown := set(names) - prompts.keys():
        raise click.UsageError(f"there is no prompt named {min(unknown)}; the prompts are {', '.join(sorted(prompts))}")
    return [prompts[name] for name in names or sorted(prompts)]
