"""A batch's life: stored, worked on, then completed or cancelled."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session, undefer

from evenhand.store.columns import now
from evenhand.store.models import UNFINISHED, Batch, Run
from evenhand.store.queue.arrival import enqueue
from evenhand.store.queue.grouping import forget_bands


def by_idempotency_key(session: Session, owner: str, key: str) -> Batch | None:
    return session.scalar(sa.select(Batch).where(Batch.owner == owner, Batch.idempotency_key == key))


def queued_items(session: Session) -> int:
    left = sa.func.sum(Batch.total - Batch.completed)
    return session.scalar(sa.select(left).where(Batch.status.in_(UNFINISHED))) or 0


def undispatched(session: Session, before: datetime) -> Sequence[Batch]:
    """Unfinished batches that have not been seen in the workers' queue since that time."""
    unseen = sa.or_(Batch.dispatched_at.is_(None), Batch.dispatched_at < before)
    return session.scalars(
        sa.select(Batch).where(Batch.status.in_(UNFINISHED), unseen).order_by(Batch.created_at)
    ).all()


def note_dispatch(session: Session, batch_id: str) -> None:
    session.execute(sa.update(Batch).where(Batch.id == batch_id).values(dispatched_at=now()))


def pending_runs(session: Session, batch_id: str, start: int, end: int) -> Sequence[Run]:
    query = sa.select(Run).options(undefer(Run.image)).order_by(Run.position)
    return session.scalars(
        query.where(Run.batch_id == batch_id, Run.position >= start, Run.position < end, Run.status == "pending")
    ).all()


def begin(session: Session, batch_id: str, run_ids: Sequence[str]) -> bool:
    """Counts an attempt at these runs. False if the batch is over or gone."""
    batch = unfinished(session, batch_id)
    if batch:
        batch.status = "running"
        session.execute(sa.update(Run).where(Run.id.in_(run_ids)).values(attempts=Run.attempts + 1))
    return batch is not None


def finish(session: Session, batch_id: str, rows: Sequence[dict[str, Any]]) -> bool:
    """Keeps each row's result unless its run has one, so that work done twice counts once. False if none is kept."""
    if not (batch := unfinished(session, batch_id)):
        return False
    ids = [row["id"] for row in rows]
    pending = set(session.scalars(sa.select(Run.id).where(Run.id.in_(ids), Run.status == "pending")))
    if not (kept := [row for row in rows if row["id"] in pending]):
        return False
    session.execute(sa.update(Run), kept)
    batch.completed += len(kept)
    batch.failed += sum(row["status"] == "failed" for row in kept)
    batch.needs_action += sum(row["needs_action"] for row in kept)
    if batch.completed == batch.total:
        batch.status, batch.finished_at = "completed", now()
    enqueue(session, batch, [row["id"] for row in kept])
    return True


def cancel(session: Session, batch_id: str) -> None:
    """Results so far are kept."""
    if batch := unfinished(session, batch_id):
        batch.status, batch.finished_at = "cancelled", now()
        waiting = sa.update(Run).where(Run.batch_id == batch_id, Run.status == "pending")
        session.execute(waiting.values(status="cancelled", finished_at=batch.finished_at))
        forget_bands(session, batch_id)


def unfinished(session: Session, batch_id: str) -> Batch | None:
    """The batch, unless it is over or gone. Whoever changes its runs takes this lock on it first."""
    batch = session.get(Batch, batch_id, with_for_update=True, populate_existing=True)
    return batch if batch and batch.status in UNFINISHED else None
