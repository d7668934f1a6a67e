"""Removes runs and batches, with all that hangs on them."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.store.models import Batch, Erasures, Events, Run

_AT_ONCE = 500


def delete(session: Session, ids: Sequence[str]) -> None:
    """`ids` are of batches and of single runs."""
    session.execute(sa.select(Batch.id).where(Batch.id.in_(ids)).with_for_update())
    traces = iter(session.scalars(sa.select(Run.trace_id).where(_among(ids)).distinct()).all())
    session.execute(sa.delete(Run).where(_among(ids)))
    session.execute(sa.delete(Batch).where(Batch.id.in_(ids)))
    while some := list(islice(traces, _AT_ONCE)):
        unused = ~sa.exists().where(Run.trace_id == Events.trace_id)
        session.execute(sa.delete(Events).where(Events.trace_id.in_(some), unused))
    session.execute(sa.update(Erasures).values(count=Erasures.count + 1))


def erasure_count(session: Session) -> int:
    return session.scalars(sa.select(Erasures.count)).one()


def expired(session: Session, before: datetime) -> list[str]:
    """Some single runs, and one batch, that finished before that time."""
    runs = sa.select(Run.id).where(Run.single, Run.created_at < before, Run.finished_at < before).limit(_AT_ONCE)
    batch = sa.select(Batch.id).where(~Batch.single, Batch.finished_at < before).limit(1)
    return [*session.scalars(runs), *session.scalars(batch)]


def _among(ids: Sequence[str]) -> sa.ColumnElement[bool]:
    return sa.or_(Run.id.in_(ids), Run.batch_id.in_(ids))
