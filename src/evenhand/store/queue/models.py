"""The queue's tables. Whoever changes them takes the lock on the batch first, and each row goes with its batch."""

from datetime import datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from evenhand.store.models import SERIAL, Base

EngineVerdict = Literal["accept", "review", "reject", "failed"]
Ruling = Literal["accept", "reject"]
DECIDED_RANK = 10_000


class Kind(NamedTuple):
    """All that the queue is filtered and counted by."""

    verdict: EngineVerdict
    needs_person: bool
    language: str | None
    finding_types: str
    category: str | None
    recategorised: bool
    decision: Ruling | None

    @classmethod
    def of(cls, row: "KindColumns") -> "Kind":
        return cls(*(getattr(row, name) for name in cls._fields))

    @property
    def waits(self) -> bool:
        return self.needs_person and not self.decision

    @property
    def overruled(self) -> bool:
        return {self.verdict, self.decision} == {"accept", "reject"}


class KindColumns:
    batch_id: Mapped[str] = mapped_column(sa.ForeignKey("batches.id", ondelete="CASCADE"))
    verdict: Mapped[EngineVerdict]
    needs_person: Mapped[bool]
    language: Mapped[str | None]
    finding_types: Mapped[str]
    """Each between spaces: ` attack spam `."""
    category: Mapped[str | None]
    """The moderator's, or else the engine's."""
    recategorised: Mapped[bool]
    decision: Mapped[Ruling | None]


class Contribution(KindColumns, Base):
    """A run's place in the queue. It holds no text, so that going through many is quick."""

    __tablename__ = "contributions"
    __table_args__ = (
        sa.Index("ix_contributions_order", "rank", "position", "run_id"),
        sa.Index("ix_contributions_leaders", "leads", "rank", "position", "run_id"),
        sa.Index("ix_contributions_batch", "batch_id", "leads", "rank", "position", "run_id"),
        sa.Index("ix_contributions_group", "group_id", "leads", "decision", "revision"),
    )

    run_id: Mapped[str] = mapped_column(sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int]
    rank: Mapped[int]
    """Lowest first: `store.summary.priority`, plus `DECIDED_RANK` once it is decided."""
    group_id: Mapped[str]
    """The run that its near-duplicates were compared with, which may be itself."""
    leads: Mapped[bool]
    """Whether it comes first among those of its group that have the same decision, and so stands for them."""
    revision: Mapped[int]
    """That of its latest `Entry`; 0 without one."""


class Tally(KindColumns, Base):
    """How many contributions of one kind a batch has, so that no page has to count them."""

    __tablename__ = "tallies"
    __table_args__ = (sa.PrimaryKeyConstraint("batch_id", "digest"),)

    digest: Mapped[str]
    """Of the kind, whose columns can be null, or too long for a key."""
    items: Mapped[int]
    leaders: Mapped[int]


class Band(Base):
    """A digest that similar texts are likely to share. Kept only while the batch is under way."""

    __tablename__ = "bands"

    batch_id: Mapped[str] = mapped_column(sa.ForeignKey("batches.id", ondelete="CASCADE"), primary_key=True)
    digest: Mapped[int] = mapped_column(sa.BigInteger, primary_key=True, autoincrement=False)
    group_id: Mapped[str]


class Entry(Base):
    """A line of the log, with all that stands for its contribution from then on. It is never changed."""

    __tablename__ = "decisions"
    __table_args__ = (sa.UniqueConstraint("run_id", "revision"), sa.Index(None, "action_id"))

    id: Mapped[int] = mapped_column(SERIAL, primary_key=True)
    run_id: Mapped[str] = mapped_column(sa.ForeignKey("contributions.run_id", ondelete="CASCADE"))
    revision: Mapped[int]
    standing: Mapped[int]
    """The revision that set what now stands: its own, or for an undo an earlier one."""
    action_id: Mapped[str]
    """Shared by the entries of one request."""
    undoes: Mapped[str | None]
    changes: Mapped[list[Any]]
    moderator: Mapped[str]
    key_id: Mapped[str]
    created_at: Mapped[datetime]
    versions: Mapped[dict[str, Any]]
    decision: Mapped[Ruling | None]
    decided_by: Mapped[str | None]
    decided_at: Mapped[datetime | None]
    category: Mapped[str | None]
    """Null while the engine's stands, as are `masks`."""
    grounds: Mapped[list[Any]]
    masks: Mapped[list[Any] | None]
    statement: Mapped[str | None]
