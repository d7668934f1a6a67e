"""The tables, but for those of the queue. A change here needs a migration, which a test checks."""

from datetime import datetime
from typing import Any, ClassVar, Literal

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from evenhand.store.columns import Moment, Words, now

Role = Literal["client", "moderator", "admin"]
RunStatus = Literal["pending", "success", "partial", "failed", "cancelled"]
BatchStatus = Literal["pending", "running", "completed", "cancelled"]
Origin = Literal["evenhand", "fairsense", "forseti"]
UNFINISHED: tuple[BatchStatus, ...] = ("pending", "running")

SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_JSON = sa.JSON(none_as_null=True)


class Base(DeclarativeBase):
    metadata = sa.MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Words,
        Literal: Words,
        datetime: Moment,
        dict[str, Any]: _JSON,
        list[Any]: _JSON,
    }


class Key(Base):
    __tablename__ = "keys"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    role: Mapped[Role]
    rate_limit: Mapped[int]
    """Requests a minute; 0 for any number."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    revoked_at: Mapped[datetime | None]


class CharterVersion(Base):
    """Never changed or deleted, so that a result's charter can always be read."""

    __tablename__ = "charters"
    __table_args__ = (sa.UniqueConstraint("name", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    number: Mapped[int]
    version: Mapped[str]
    """The digest that results carry."""
    author: Mapped[str | None]
    """Null when it came from the server's own charter file."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    content: Mapped[dict[str, Any]]


class Batch(Base):
    """Work for the workers. A run that is started in the background is a `single` batch, of the same id."""

    __tablename__ = "batches"
    __table_args__ = (
        sa.UniqueConstraint("owner", "idempotency_key"),
        sa.Index(None, "status"),
        sa.Index(None, "single", "created_at"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    owner: Mapped[str]
    """The key's id; empty without a key."""
    single: Mapped[bool] = mapped_column(default=False)
    name: Mapped[str] = mapped_column(default="")
    features: Mapped[list[Any]]
    status: Mapped[BatchStatus] = mapped_column(default="pending")
    total: Mapped[int]
    completed: Mapped[int] = mapped_column(default=0)
    """Runs that have a result, failed ones included."""
    failed: Mapped[int] = mapped_column(default=0)
    needs_action: Mapped[int] = mapped_column(default=0)
    has_file: Mapped[bool] = mapped_column(default=False)
    notes: Mapped[list[Any]] = mapped_column(default=list)
    """Choices that were made in reading its file."""
    idempotency_key: Mapped[str | None]
    fingerprint: Mapped[str | None]
    """A digest of the request that came with the idempotency key."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    dispatched_at: Mapped[datetime | None]
    """When it was last known to be in the workers' queue."""
    finished_at: Mapped[datetime | None]
    charter: Mapped[str]
    """The stored charter's name."""
    columns: Mapped[list[Any]] = mapped_column(default=list)
    """Those of its file."""
    personal_columns: Mapped[list[Any]] = mapped_column(default=list)
    waiting: Mapped[int] = mapped_column(default=0)
    """Contributions that need a person and have no decision."""
    decided: Mapped[int] = mapped_column(default=0)


class Upload(Base):
    """The file that a batch was read from, from which its reviewed file is made."""

    __tablename__ = "uploads"

    batch_id: Mapped[str] = mapped_column(sa.ForeignKey("batches.id", ondelete="CASCADE"), primary_key=True)
    reading: Mapped[dict[str, Any]]
    """How it was read: the sheet and the columns."""
    content: Mapped[bytes]


class Run(Base):
    """One document and its result, alone or in a batch. What is filtered or sorted on has a column of its own."""

    __tablename__ = "runs"
    __table_args__ = (
        sa.UniqueConstraint("batch_id", "position"),
        sa.Index(None, "batch_id", "priority", "position"),
        sa.Index(None, "single", "created_at"),
        sa.Index(None, "trace_id"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    batch_id: Mapped[str | None] = mapped_column(sa.ForeignKey("batches.id", ondelete="CASCADE"))
    position: Mapped[int] = mapped_column(default=0)
    single: Mapped[bool]
    """Asked for by itself, not as an item of a batch."""
    owner: Mapped[str]
    origin: Mapped[Origin]
    feature: Mapped[str]
    charter_id: Mapped[int] = mapped_column(sa.ForeignKey("charters.id"))
    trace_id: Mapped[str | None]
    """Documents that went through the agent together share their events."""
    status: Mapped[RunStatus] = mapped_column(default="pending")
    attempts: Mapped[int] = mapped_column(default=0)
    outcome: Mapped[str | None]
    """The result's own word for itself: for validate, the verdict."""
    needs_action: Mapped[bool | None]
    priority: Mapped[int | None]
    """Lowest first: see `store.summary.priority`."""
    category: Mapped[str | None]
    language: Mapped[str | None]
    finding_types: Mapped[str | None]
    """Each between spaces: ` attack spam `."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    finished_at: Mapped[datetime | None]
    # The large columns come last, where SQLite does not have to read past them.
    steps: Mapped[list[Any]]
    """Each feature to run, with its options. The first is `feature`."""
    search_text: Mapped[str | None] = mapped_column(deferred=True)
    """The title and the text, folded as by `core.text.fold`."""
    document: Mapped[dict[str, Any]]
    result: Mapped[dict[str, Any] | None]
    other_results: Mapped[dict[str, Any] | None]
    """Those of the further features, by name."""
    image: Mapped[bytes | None] = mapped_column(deferred=True)


class Events(Base):
    """Some consecutive events of a trace. They hold no text: a run's last event is made from its result."""

    __tablename__ = "events"
    __table_args__ = (sa.Index(None, "trace_id", "id"),)

    id: Mapped[int] = mapped_column(SERIAL, primary_key=True)
    trace_id: Mapped[str]
    events: Mapped[list[Any]]


class Heartbeat(Base):
    __tablename__ = "heartbeats"

    worker_id: Mapped[str] = mapped_column(primary_key=True)
    beat: Mapped[str]
    """Changes while the worker lives. It is not a time, as machines' clocks differ."""


class Erasures(Base):
    """One row, which tells every process when to empty its caches."""

    __tablename__ = "erasures"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    count: Mapped[int]
