"""`evenhand keys`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from evenhand.store.models import Role


@click.group("keys")
def command() -> None:
    """Create, list and revoke the server's keys."""


@command.command()
@click.argument("name")
@click.option(
    "--role",
    type=click.Choice(["client", "moderator", "admin"]),
    default="client",
    show_default=True,
    help="A client sees its own runs, a moderator everyone's; an admin also deletes them and saves charters.",
)
@click.option(
    "--rate-limit",
    type=click.IntRange(0, 1_000_000),
    default=600,
    show_default=True,
    help="Requests a minute; 0 for no limit.",
)
def create(name: str, role: "Role", rate_limit: int) -> None:
    """Print a new key for NAME. It cannot be shown again."""
    from evenhand.store import keys

    if not (name.strip() and name.isprintable()):
        raise click.BadParameter("it must be a line of text", param_hint="NAME")
    with _session() as session:
        key, secret = keys.create(session, name, role, rate_limit)
    click.echo(f"Key {key.id}, for {name} ({role}). Copy it now: only its digest is kept.", err=True)
    click.echo(secret)


@command.command("list")
def list_keys() -> None:
    """Show each key's id, role, rate limit and name."""
    from evenhand.store import keys

    line = "{:<10}{:<11}{:<10}{:<12}{:<12}{}".format
    with _session() as session:
        click.echo(line("ID", "ROLE", "A MINUTE", "CREATED", "REVOKED", "NAME"))
        for key in keys.everyone(session):
            created, revoked = (f"{day:%Y-%m-%d}" if day else "-" for day in (key.created_at, key.revoked_at))
            click.echo(line(key.id, key.role, key.rate_limit or "any", created, revoked, key.name))


@command.command()
@click.argument("key_id", metavar="ID")
def revoke(key_id: str) -> None:
    """Stop a key. Running servers refuse it within a second."""
    from evenhand.store import keys

    with _session() as session:
        keys.revoke(session, key_id)


@contextmanager
def _session() -> Iterator["Session"]:
    from evenhand.core.settings import load_settings
    from evenhand.store.migrate import open_database

    with closing(open_database(load_settings())) as database, database.write() as session:
        yield session
