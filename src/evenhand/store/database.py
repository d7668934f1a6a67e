"""Connects to SQLite or PostgreSQL, and hands out transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_json
from sqlalchemy.orm import Session

from evenhand.core.errors import ConfigurationError, EvenhandError
from evenhand.core.settings import Settings

_SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_SQLITE_WAIT_SECONDS = 30
# Without these, a database that vanishes from the network holds each request for minutes.
_POSTGRESQL_TIMEOUTS = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 10}
_OUTAGES = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)


class StoreUnavailableError(EvenhandError):
    """The database does not answer. Trying again later may work."""


class Database:
    def __init__(self, settings: Settings) -> None:
        self.url = _url(settings)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        """SQLite's file; None on PostgreSQL."""
        if self.file:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            if not self.file.exists():
                self.file.touch(mode=0o600)
        self.engine = sa.create_engine(
            self.url,
            connect_args={"timeout": _SQLITE_WAIT_SECONDS} if self.file else _POSTGRESQL_TIMEOUTS,
            hide_parameters=True,  # They are users' text, and errors reach the log.
            json_serializer=lambda value: to_json(value, inf_nan_mode="null").decode(),
            pool_pre_ping=not self.file,
            pool_size=5,
            max_overflow=15,
        )
        if self.file:
            sa.event.listen(self.engine, "connect", _prepare_sqlite)
            sa.event.listen(self.engine, "begin", _begin_sqlite)
        self.writer = self.engine.execution_options(writes=True)

    def read(self) -> AbstractContextManager[Session]:
        return _transaction(self.engine)

    def write(self) -> AbstractContextManager[Session]:
        """Commits on leaving. On SQLite writers take turns, so do nothing slow inside."""
        return _transaction(self.writer)

    def ping(self) -> None:
        with self.read() as session:
            session.execute(sa.select(1))

    def close(self) -> None:
        self.engine.dispose()


@contextmanager
def outages() -> Iterator[None]:
    try:
        yield
    except (*_OUTAGES, sqlite3.OperationalError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise StoreUnavailableError(f"the database is unavailable: {cause}") from error


@contextmanager
def _transaction(engine: sa.Engine) -> Iterator[Session]:
    with outages(), Session(engine, expire_on_commit=False) as session, session.begin():
        yield session


def _url(settings: Settings) -> sa.URL:
    if settings.database_url is None:
        return sa.URL.create("sqlite", database=str(settings.home.absolute() / "evenhand.sqlite"))
    try:
        url = sa.make_url(settings.database_url.get_secret_value())
    except (sa.exc.ArgumentError, ValueError):
        raise ConfigurationError("EVENHAND_DATABASE_URL is not a database URL") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return sa.URL.create("sqlite", database=str(Path(url.database).absolute()))
    raise ConfigurationError("EVENHAND_DATABASE_URL must be postgresql://user@host/name or sqlite:///file")


def _prepare_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # The driver would begin transactions late, and never for a migration.
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: sa.Connection) -> None:
    # A reader that turns writer fails at once if another wrote meanwhile; one that begins as a writer waits.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")
