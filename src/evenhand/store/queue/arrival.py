"""Puts a batch's reviewed items in the queue."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session, undefer

from evenhand.store.columns import storable
from evenhand.store.models import UNFINISHED, Batch, Run
from evenhand.store.queue.grouping import forget_bands, group
from evenhand.store.queue.models import Contribution
from evenhand.store.queue.tallies import Recount
from evenhand.store.summary import finding_types, priority, stored_dumps, stored_result

FEATURE = "validate"
_AT_ONCE = 256


def enqueue(session: Session, batch: Batch, run_ids: Sequence[str]) -> None:
    """To call once for each run, in the transaction that gives it its result."""
    if batch.single or FEATURE not in batch.features:
        return
    query = sa.select(Run).options(undefer(Run.search_text)).order_by(Run.position)
    remaining = iter(run_ids)
    while some := list(islice(remaining, _AT_ONCE)):
        _enqueue(session, batch.id, session.scalars(query.where(Run.id.in_(some))).all())
    if batch.status not in UNFINISHED:
        forget_bands(session, batch.id)


def enqueue_earlier(session: Session) -> None:
    """For the batches of a database that was made before there was a queue."""
    for batch in session.scalars(sa.select(Batch).where(~Batch.single)).all():
        reviewed = sa.select(Run.id).where(Run.batch_id == batch.id, Run.result.is_not(None)).order_by(Run.position)
        enqueue(session, batch, session.scalars(reviewed).all())


def _enqueue(session: Session, batch_id: str, runs: Sequence[Run]) -> None:
    arrivals = [_contribution(run, dumps) for run in runs if FEATURE in (dumps := stored_dumps(run))]
    group(session, batch_id, arrivals, {run.id: run.search_text or "" for run in runs})
    joined = {arrival.group_id for arrival in arrivals if arrival.group_id != arrival.run_id}
    undecided = (Contribution.group_id.in_(joined), Contribution.leads == sa.true(), Contribution.decision.is_(None))
    leaders = session.scalars(sa.select(Contribution).where(*undecided)).all()
    recount, led = Recount(), set[str]()
    recount.take_out(leaders)
    for each in sorted([*leaders, *arrivals], key=lambda each: (each.rank, each.position)):
        each.leads = each.group_id not in led
        led.add(each.group_id)
    recount.put_in([*leaders, *arrivals])
    session.add_all(arrivals)
    recount.save(session)


def _contribution(run: Run, dumps: dict[str, Any]) -> Contribution:
    result = stored_result(FEATURE, dumps[FEATURE])
    failed = result.status == "failed"
    names_may_be_left = "anonymize" in dumps and dumps["anonymize"]["status"] != "success"
    needs_person = failed or result.needs_action or names_may_be_left
    return Contribution(
        run_id=run.id,
        batch_id=run.batch_id,
        position=run.position,
        verdict="failed" if failed else result.outcome,
        needs_person=needs_person,
        language=storable(result.metadata.language),
        finding_types=finding_types(result),
        category=storable(dumps[FEATURE]["category"]),
        recategorised=False,
        decision=None,
        rank=priority(result, needs_person),
        group_id=run.id,
        revision=0,
    )
