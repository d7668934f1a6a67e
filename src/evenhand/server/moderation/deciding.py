"""Makes and undoes decisions. A request changes all its contributions or none, and only as its sender last saw them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from typing import get_args

import sqlalchemy as sa
from fastapi import HTTPException
from sqlalchemy.orm import Session, aliased

from evenhand.core.charter import Charter
from evenhand.core.errors import InputError
from evenhand.jobs.review import new_id
from evenhand.server.access import Caller
from evenhand.server.moderation.cases import Case, find_cases, queue_items
from evenhand.server.moderation.conflicts import check_groups, check_unchanged, conflict
from evenhand.server.moderation.masks import MASKING, numbered
from evenhand.server.moderation.schemas import (
    Action,
    DecisionRequest,
    Part,
    Reasons,
    Standing,
    Target,
    UndoRequest,
)
from evenhand.server.moderation.statement import draft
from evenhand.store.columns import now
from evenhand.store.database import Database
from evenhand.store.queue import log
from evenhand.store.queue.models import Contribution, Entry

MOST_CHANGED = 10_000
_MOST_SHOWN = 200


@dataclass
class _Act:
    """One request's entries. They are prepared before the lock is taken, as drafting statements takes a while."""

    caller: Caller
    database: Database
    undoes: str | None = None
    id: str = field(default_factory=new_id)
    at: datetime = field(default_factory=now)
    entries: list[Entry] = field(default_factory=list)
    engine_categories: dict[str, str | None] = field(default_factory=dict)

    def add(self, case: Case, after: Standing, restored: int | None = None) -> None:
        revision = case.contribution.revision + 1
        versions = case.result.metadata.versions.model_dump() | {"charter": case.charter(self.database).version}
        self.engine_categories[case.run.id] = case.result.category
        self.entries.append(
            Entry(
                run_id=case.run.id,
                revision=revision,
                standing=revision if restored is None else restored,
                action_id=self.id,
                undoes=self.undoes,
                changes=[part for part in get_args(Part) if getattr(after, part) != getattr(case.standing, part)],
                moderator=self.caller.name,
                key_id=self.caller.id,
                created_at=self.at,
                versions=versions,
                **after.model_dump(),
            )
        )

    def commit(self) -> Action:
        seen = {entry.run_id: entry.revision - 1 for entry in self.entries}
        with self.database.write() as session:
            contributions = log.locked(session, seen)
            check_unchanged(session, contributions, seen)
            log.append(session, contributions, self.entries, self.engine_categories)
        with self.database.read() as session:
            items = queue_items(session, find_cases(session, list(islice(seen, _MOST_SHOWN))))
        return Action(action_id=self.id, count=len(seen), items=items)


def decide(database: Database, caller: Caller, request: DecisionRequest) -> Action:
    with database.read() as session:
        cases = _chosen(session, request.items)
    if len(cases) > 1 and (request.masks is not None or request.statement):
        raise InputError("masks and a statement are for one contribution at a time")
    act = _Act(caller, database)
    for case in cases:
        act.add(case, _after(case, request, case.charter(database), act, together=len(cases) > 1))
    return act.commit()


def undo(database: Database, caller: Caller, request: UndoRequest) -> Action:
    """Puts back what stood before an action, provided that what it set still stands. An undo can be undone."""
    before = aliased(Entry)
    query = sa.select(Entry, before).where(Entry.action_id == request.action_id).order_by(Entry.id)
    query = query.outerjoin(before, (before.run_id == Entry.run_id) & (before.revision == Entry.revision - 1))
    with database.read() as session:
        rows = session.execute(query.where(Entry.run_id.in_(request.ids)) if request.ids else query).all()
        steps = {entry.run_id: (entry.standing, earlier) for entry, earlier in rows}
        cases = find_cases(session, steps)
    if not cases:
        raise HTTPException(404, "there is no such action")
    if moved := [case.latest for case in cases if case.latest and case.latest.standing != steps[case.run.id][0]]:
        raise conflict(moved)
    act = _Act(caller, database, undoes=request.action_id)
    for case in cases:
        earlier = steps[case.run.id][1]
        act.add(case, Standing.model_validate(earlier or {}), restored=earlier.standing if earlier else 0)
    return act.commit()


def _chosen(session: Session, targets: Sequence[Target]) -> list[Case]:
    seen = {target.id: target.revision for target in targets}
    named = {case.run.id: case.contribution for case in find_cases(session, seen)}
    check_unchanged(session, named, seen)
    whole = [(named[target.id], target.group_revision) for target in targets if target.group_revision is not None]
    stacks = {(leader.group_id, leader.decision) for leader, _ in whole}
    members = sa.select(Contribution.run_id, Contribution.group_id, Contribution.decision, Contribution.revision)
    for member in session.execute(members.where(Contribution.group_id.in_({group_id for group_id, _ in stacks}))):
        if (member.group_id, member.decision) in stacks:
            seen.setdefault(member.run_id, member.revision)
    # After the members were read, so that no change can slip in between.
    check_groups(session, {leader.group_id: revision for leader, revision in whole})
    if len(seen) > MOST_CHANGED:
        raise HTTPException(413, f"one request changes {MOST_CHANGED:,} contributions at most: decide a page at a time")
    cases = find_cases(session, seen)
    check_unchanged(session, {case.run.id: case.contribution for case in cases}, seen)
    return cases


def _after(case: Case, request: DecisionRequest, charter: Charter, act: _Act, *, together: bool) -> Standing:
    before = case.standing
    after = Standing(category=before.category, masks=before.masks) if request.decision else before.model_copy()
    if request.masks is not None:
        after.masks = numbered(request.masks, case.result, case.engine_results.get(MASKING))
    if request.category:
        if charter.categories and request.category not in (*charter.categories, case.result.category):
            raise InputError(f"the charter has no such category, only {', '.join(charter.categories)}")
        after.category = None if request.category == case.result.category else request.category
    if request.decision in ("accept", "reject"):
        after.decision, after.decided_by, after.decided_at = request.decision, act.caller.name, act.at
    if request.decision == "reject":
        drafted = draft(replace(case, standing=after), charter, request.reasons or Reasons(), together=together)
        after.grounds, after.statement = drafted.grounds, drafted.statement
    if request.statement:
        if after.decision != "reject":
            raise InputError("only a contribution that is rejected has a statement of reasons")
        after.statement = request.statement
    return after
