"""Volumes by verdict, category, finding and day, and how often moderators overruled the engine."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.server.schemas import Shown
from evenhand.store.columns import now
from evenhand.store.models import Batch
from evenhand.store.queue.log import IS_LATEST
from evenhand.store.queue.models import Contribution, EngineVerdict, Entry, Kind, Tally

_VERDICTS: tuple[EngineVerdict, ...] = ("accept", "review", "reject", "failed")


class Volume(Shown):
    total: int = 0
    accept: int = 0
    """The engine's verdict, as are `review`, `reject` and `failed`."""
    review: int = 0
    reject: int = 0
    failed: int = 0
    waiting: int = 0
    """Undecided, and in need of a person."""
    accepted: int = 0
    """By a moderator, as are `rejected` and `recategorised`."""
    rejected: int = 0
    recategorised: int = 0
    overruled: int = 0
    """Accepted though the engine rejected, or the reverse."""


class VerdictVolume(Volume):
    verdict: EngineVerdict


class CategoryVolume(Volume):
    category: str | None


class TypeVolume(Volume):
    finding_type: str


class DayVolume(Volume):
    day: date
    """In UTC. The volume is of what was received that day."""
    decisions: int
    """Of those that stand, how many were made that day."""


class Overview(Volume):
    overruled_share: float | None
    """Of the decisions on which the engine had said accept or reject. Null until there is one."""
    by_verdict: list[VerdictVolume]
    by_category: list[CategoryVolume]
    """Largest first, as is `by_finding_type`."""
    by_finding_type: list[TypeVolume]
    by_day: list[DayVolume]
    """In order, without the days on which nothing happened."""


def overview(session: Session, batch_id: str | None, days: int | None) -> Overview:
    """Of one batch or all, received today and in the `days` - 1 before, or at any time."""
    scope = [Batch.id == batch_id] if batch_id else []
    if days:
        scope.append(Batch.created_at >= datetime.combine(now().date() - timedelta(days=days - 1), time(), UTC))
    whole = Counter[str]()
    verdicts, categories, types = (defaultdict[str | None, Counter[str]](Counter) for _ in range(3))
    received = defaultdict[date, Counter[str]](Counter)
    for tally, at in session.execute(sa.select(Tally, Batch.created_at).join(Batch).where(Tally.items > 0, *scope)):
        kind = Kind.of(tally)
        of_types = [types[name] for name in kind.finding_types.split()]
        for volume in (whole, verdicts[kind.verdict], categories[kind.category], received[at.date()], *of_types):
            volume.update(dict.fromkeys(_counted_as(kind), tally.items))
    decided = _decisions_by_day(session, scope)
    firm = sum(verdicts[verdict][ruled] for verdict in ("accept", "reject") for ruled in ("accepted", "rejected"))
    return Overview(
        **whole,
        overruled_share=whole["overruled"] / firm if firm else None,
        by_verdict=[VerdictVolume(verdict=verdict, **verdicts[verdict]) for verdict in _VERDICTS],
        by_category=[CategoryVolume(category=name, **volume) for name, volume in _largest_first(categories)],
        by_finding_type=[TypeVolume(finding_type=name, **volume) for name, volume in _largest_first(types)],
        by_day=[
            DayVolume(day=day, decisions=decided.get(day, 0), **received[day]) for day in sorted({*received, *decided})
        ],
    )


def _counted_as(kind: Kind) -> list[str]:
    flags = {"waiting": kind.waits, "recategorised": kind.recategorised, "overruled": kind.overruled}
    flags |= {"accepted": kind.decision == "accept", "rejected": kind.decision == "reject"}
    return ["total", kind.verdict, *(name for name, holds in flags.items() if holds)]


def _largest_first(volumes: dict[str | None, Counter[str]]) -> list[tuple[str | None, Counter[str]]]:
    return sorted(volumes.items(), key=lambda pair: (-pair[1]["total"], pair[0] or ""))


def _decisions_by_day(session: Session, scope: Sequence[sa.ColumnElement[bool]]) -> dict[date, int]:
    day = sa.func.date(Entry.decided_at, type_=sa.Date)
    query = sa.select(day, sa.func.count()).join(Contribution, IS_LATEST).join(Batch, Batch.id == Contribution.batch_id)
    return dict(session.execute(query.where(Entry.decision.is_not(None), *scope).group_by(day)).all())
