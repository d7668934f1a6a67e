"""Finds runs and their events."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.core.text import fold
from evenhand.store.models import Events, Run, RunStatus

Row = TypeVar("Row")


@dataclass(frozen=True)
class RunFilter:
    status: RunStatus | None = None
    feature: str | None = None
    outcome: str | None = None
    category: str | None = None
    language: str | None = None
    needs_action: bool | None = None
    finding_type: str | None = None
    search: str | None = None

    def conditions(self) -> list[sa.ColumnElement[bool]]:
        equal = ("status", "feature", "outcome", "category", "language", "needs_action")
        conditions = [getattr(Run, name) == value for name in equal if (value := getattr(self, name)) is not None]
        if self.finding_type:
            conditions.append(Run.finding_types.contains(f" {self.finding_type} ", autoescape=True))
        words = fold(self.search or "").text.split()[:20]
        return conditions + [Run.search_text.contains(word[:200], autoescape=True) for word in words]


def page(session: Session, query: "sa.Select[Row]", offset: int, limit: int) -> tuple[Sequence[Row], int]:
    """Some rows of a query, and how many it has."""
    counting = query.with_only_columns(sa.func.count(), maintain_column_froms=True).order_by(None)
    return session.scalars(query.offset(offset).limit(limit)).all(), session.scalar(counting) or 0


def add_runs(session: Session, rows: Sequence[dict[str, Any]]) -> None:
    session.execute(sa.insert(Run).execution_options(render_nulls=True), rows)


def add_events(session: Session, trace_id: str, events: Sequence[dict[str, Any]]) -> None:
    session.execute(sa.insert(Events).values(trace_id=trace_id, events=events))


def events_after(session: Session, trace_id: str | None, cursor: int) -> tuple[list[dict[str, Any]], int]:
    """A trace's events since `cursor`, and the cursor that follows them."""
    query = sa.select(Events).where(Events.trace_id == trace_id, Events.id > cursor).order_by(Events.id)
    rows = session.scalars(query).all()
    return [event for row in rows for event in row.events], rows[-1].id if rows else cursor
