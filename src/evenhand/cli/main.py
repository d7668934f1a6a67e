"""The `evenhand` command: finds the subcommand, and turns every failure into one line and status 2."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

import click

# Each is the `command` of the module of that name. Those modules import the engine only when they run.
COMMANDS = (
    "bias",
    "validate",
    "anonymize",
    "correct",
    "translate",
    "risk",
    "run",
    "serve",
    "worker",
    "keys",
    "evaluate",
    "prompts",
    "doctor",
    "fetch",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"evenhand.cli.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="evenhand")
def evenhand() -> None:
    """Review what people write and show, offline, in English and French.

    Exit status: 0 nothing to act on, 1 something to act on, 2 error.
    """


def main() -> None:
    # Looking for garbage among the libraries' objects, as they load and at exit, would take a fifth of a short run.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(_status())


def _status() -> int:
    try:
        return int(evenhand.main(prog_name="evenhand", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        complain(error.format_message())
    except click.Abort:
        return 130
    except Exception as error:
        if os.environ.get("EVENHAND_DEBUG"):
            raise
        from evenhand.core.errors import describe

        complain(describe(error))
    return 2


def complain(message: str) -> None:
    click.echo(f"evenhand: {''.join(c if c.isprintable() else ' ' for c in message)}", err=True)
