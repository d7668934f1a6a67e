"""Pages through the queue. Without a search or a category, a first page costs the same however long the queue is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.store.models import Run
from evenhand.store.queue.models import DECIDED_RANK, Contribution, EngineVerdict, Kind, Ruling, Tally
from evenhand.store.runs import RunFilter

State = Literal["waiting", "undecided", "decided", "all"]
ORDER = (Contribution.rank, Contribution.position, Contribution.run_id)

_MATCHED = ("verdict", "decision", "category", "language")


class Count(NamedTuple):
    kind: Kind
    items: int
    leaders: int


class Group(NamedTuple):
    sizes: dict[Ruling | None, int]
    revision: int
    """Grows whenever a member arrives or changes."""


@dataclass(frozen=True)
class QueueFilter:
    state: State = "undecided"
    batch_id: str | None = None
    group_id: str | None = None
    verdict: EngineVerdict | None = None
    decision: Ruling | None = None
    overruled: bool = False
    category: str | None = None
    finding_type: str | None = None
    language: str | None = None
    search: str | None = None

    def without(self, name: str) -> "QueueFilter":
        lifted: dict[str, Any] = {name: "all" if name == "state" else None}
        return replace(self, **lifted)

    def admits(self, kind: Kind) -> bool:
        """What `conditions` asks of a row, but for its `scope`."""
        return (
            self.state in states_of(kind)
            and all(getattr(self, name) in (None, getattr(kind, name)) for name in _MATCHED)
            and (not self.overruled or kind.overruled)
            and (self.finding_type is None or self.finding_type in kind.finding_types.split())
        )

    def conditions(self) -> Iterator[sa.ColumnElement[bool]]:
        yield from self.scope()
        if self.state != "all":
            yield Contribution.rank >= DECIDED_RANK if self.state == "decided" else Contribution.rank < DECIDED_RANK
        if self.state == "waiting":
            yield Contribution.needs_person == sa.true()
        yield from (getattr(Contribution, n) == value for n in _MATCHED if (value := getattr(self, n)) is not None)
        if self.overruled:
            yield Contribution.verdict.in_(("accept", "reject")) & (Contribution.decision != Contribution.verdict)
        if self.finding_type is not None:
            yield Contribution.finding_types.contains(f" {self.finding_type} ", autoescape=True)

    def scope(self) -> list[sa.ColumnElement[bool]]:
        """The conditions that are not on a row's kind."""
        scope = [getattr(Contribution, n) == value for n in ("batch_id", "group_id") if (value := getattr(self, n))]
        if words := RunFilter(search=self.search).conditions():
            among = Run.batch_id == self.batch_id if self.batch_id else sa.true()
            scope.append(Contribution.run_id.in_(sa.select(Run.id).where(among, *words)))
        return scope


def states_of(kind: Kind) -> tuple[State, ...]:
    if kind.decision:
        return "all", "decided"
    return ("all", "undecided", "waiting") if kind.needs_person else ("all", "undecided")


def counts(session: Session, only: QueueFilter) -> list[Count]:
    """Of each kind within the filter's scope."""
    if only.search or only.group_id:
        kind = [getattr(Contribution, name) for name in Kind._fields]
        query = sa.select(*kind, sa.func.count(), sa.func.count().filter(Contribution.leads)).where(*only.scope())
    else:
        kind = [getattr(Tally, name) for name in Kind._fields]
        query = sa.select(*kind, sa.func.sum(Tally.items), sa.func.sum(Tally.leaders)).where(Tally.items > 0)
        query = query.where(Tally.batch_id == only.batch_id) if only.batch_id else query
    return [Count(Kind(*row[:-2]), *row[-2:]) for row in session.execute(query.group_by(*kind))]


def listed(
    session: Session, only: QueueFilter, counted: Sequence[Count], offset: int, limit: int, *, grouped: bool
) -> tuple[Sequence[str], int]:
    """A page's ids, and how many rows there are. `grouped` gives one row for near-duplicates with the same decision."""
    if grouped and (only.search or only.category is not None):  # These can keep a member, and not its leader.
        firsts = first_of_each(*only.conditions())
        rows = session.execute(firsts.add_columns(sa.func.count().over()).offset(offset).limit(limit)).all()
        total = rows[0][1] if rows else session.scalar(sa.select(sa.func.count()).select_from(firsts.subquery()))
        return [run_id for run_id, _ in rows], total or 0
    query = sa.select(Contribution.run_id).where(*only.conditions())
    query = query.where(Contribution.leads == sa.true()) if grouped else query
    total = sum(count.leaders if grouped else count.items for count in counted if only.admits(count.kind))
    # Asking for no more rows than there are stops the scan at the last of them.
    room = max(0, min(limit, total - offset))
    return session.scalars(query.order_by(*ORDER).offset(offset).limit(room)).all(), total


def first_of_each(*conditions: sa.ColumnElement[bool]) -> "sa.Select[str]":
    """Among these contributions, the ids of those that come first for their group and decision."""
    place = sa.func.row_number().over(partition_by=(Contribution.group_id, Contribution.decision), order_by=ORDER)
    placed = sa.select(*ORDER, place.label("place")).where(*conditions).subquery()
    return (
        sa.select(placed.c.run_id)
        .where(placed.c.place == 1)
        .order_by(placed.c.rank, placed.c.position, placed.c.run_id)
    )


def groups(session: Session, ids: Collection[str]) -> dict[str, Group]:
    columns = (Contribution.group_id, Contribution.leads, Contribution.decision)  # In the order of the index.
    query = sa.select(*columns, sa.func.count(), sa.func.sum(Contribution.revision)).group_by(*columns)
    found: dict[str, Group] = {}
    for group_id, _, decision, size, revisions in session.execute(query.where(Contribution.group_id.in_(ids))):
        sizes, revision = found.get(group_id, ({}, 0))
        found[group_id] = Group(sizes | {decision: sizes.get(decision, 0) + size}, revision + size + revisions)
    return found
