"""Brings a database's schema up to date."""

from contextlib import nullcontext
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.util import CommandError
from filelock import FileLock
from sqlalchemy.orm import Session

from evenhand.core.errors import ConfigurationError
from evenhand.core.settings import Settings
from evenhand.store.database import Database, outages

VERSION_TABLE = "evenhand_version"
_BEFORE_THE_QUEUE = "0001"
_MIGRATION_LOCK = 0x6576656E68616E64  # "evenhand"


def open_database(settings: Settings) -> Database:
    """The database that the settings name, migrated. Several processes may do this at once."""
    database = Database(settings)
    try:
        with outages(), FileLock(f"{database.file}.lock") if database.file else nullcontext():
            _upgrade(database)
    except CommandError as error:
        raise ConfigurationError(f"the database was made by a later release of Evenhand: {error}") from error
    except sa.exc.DatabaseError as error:
        raise ConfigurationError(f"{database.file or 'the database'} cannot be used: {error.orig}") from error
    return database


def alembic_config(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _upgrade(database: Database) -> None:
    with database.writer.connect() as connection:
        if database.file:
            # Altering a table in SQLite drops and remakes it, which must not cascade.
            connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
            connection.detach()
        with connection.begin():
            if not database.file:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            found = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE}).get_current_revision()
            command.upgrade(alembic_config(connection), "head")
            if found == _BEFORE_THE_QUEUE:
                _fill_queue(connection)


def _fill_queue(connection: sa.Connection) -> None:
    """Not part of its migration: it takes today's code, which needs today's schema."""
    from evenhand.store.queue.arrival import enqueue_earlier

    with Session(connection) as session:
        enqueue_earlier(session)
        session.flush()
