"""Refuses a change to what has moved since its sender saw it, and says who moved it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice

import sqlalchemy as sa
from fastapi import HTTPException
from sqlalchemy.orm import Session

from evenhand.server.errors import ConflictError
from evenhand.server.moderation.cases import GONE
from evenhand.server.moderation.schemas import (
    Conflict,
    LogEntry,
)
from evenhand.store.queue import log
from evenhand.store.queue.listing import groups
from evenhand.store.queue.models import Contribution, Entry

_MOST_CONFLICTS = 100


def check_unchanged(session: Session, contributions: Mapping[str, Contribution], seen: Mapping[str, int]) -> None:
    if len(contributions) < len(seen):
        raise HTTPException(404, GONE)
    if moved := [run_id for run_id, revision in seen.items() if contributions[run_id].revision != revision]:
        raise conflict(log.latest(session, moved).values())


def check_groups(session: Session, seen: Mapping[str, int]) -> None:
    if moved := [group_id for group_id, group in groups(session, seen).items() if group.revision != seen[group_id]]:
        query = sa.select(Entry).join(Contribution, log.IS_LATEST).where(Contribution.group_id.in_(moved))
        raise conflict(session.scalars(query.order_by(Entry.id.desc()).limit(_MOST_CONFLICTS)))


def conflict(entries: Iterable[Entry]) -> ConflictError:
    shown = [LogEntry.model_validate(entry) for entry in islice(entries, _MOST_CONFLICTS)]
    deeds = Counter(f"{entry.moderator} {_deed(entry)}" for entry in shown)
    told = "; ".join(f"{deed} {count}" for deed, count in deeds.items()) or "the queue has moved on"
    return ConflictError(Conflict(detail=f"nothing was changed, as meanwhile {told}", conflicts=shown))


def _deed(entry: LogEntry) -> str:
    if entry.undoes:
        return "undid a change to"
    if "decision" in entry.changes:
        return {"accept": "accepted", "reject": "rejected", None: "reopened"}[entry.decision]
    return "recategorised" if "category" in entry.changes else "edited"
