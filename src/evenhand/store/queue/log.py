"""Adds to the log of decisions, and brings the queue into line with it."""

from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.store.columns import storable
from evenhand.store.models import Batch
from evenhand.store.queue.listing import first_of_each
from evenhand.store.queue.models import DECIDED_RANK, Contribution, Entry
from evenhand.store.queue.tallies import Recount

IS_LATEST = sa.and_(Entry.run_id == Contribution.run_id, Entry.revision == Contribution.revision)


def latest(session: Session, run_ids: Collection[str]) -> dict[str, Entry]:
    query = sa.select(Entry).join(Contribution, IS_LATEST).where(Contribution.run_id.in_(run_ids))
    return {entry.run_id: entry for entry in session.scalars(query)}


def locked(session: Session, run_ids: Collection[str]) -> dict[str, Contribution]:
    """Those that still exist. Nothing in their batches changes until this transaction ends."""
    among = Contribution.run_id.in_(run_ids)
    batches = sa.select(Batch).where(Batch.id.in_(sa.select(Contribution.batch_id).where(among)))
    session.scalars(batches.order_by(Batch.id).with_for_update()).all()
    return {each.run_id: each for each in session.scalars(sa.select(Contribution).where(among))}


def append(
    session: Session,
    contributions: Mapping[str, Contribution],
    entries: Sequence[Entry],
    engine_categories: Mapping[str, str | None],
) -> None:
    """`contributions` are `locked`, and each entry has the revision that follows its contribution's."""
    changed = [contributions[entry.run_id] for entry in entries]
    recount = Recount()
    recount.take_out(changed)
    for each, entry in zip(changed, entries, strict=True):
        each.revision, each.decision = entry.revision, entry.decision
        each.category = storable(entry.category or engine_categories[each.run_id])
        each.recategorised = entry.category is not None
        each.rank = each.rank % DECIDED_RANK + DECIDED_RANK * bool(entry.decision)
    recount.put_in(changed)
    session.add_all(entries)
    _choose_leaders(session, {each.group_id for each in changed}, recount)
    recount.save(session)


def _choose_leaders(session: Session, group_ids: Collection[str], recount: Recount) -> None:
    members = Contribution.group_id.in_(group_ids)
    misplaced = Contribution.leads != Contribution.run_id.in_(first_of_each(members))
    swapped = session.scalars(sa.select(Contribution).where(members, misplaced)).all()
    recount.take_out(swapped)
    for each in swapped:
        each.leads = not each.leads
    recount.put_in(swapped)
