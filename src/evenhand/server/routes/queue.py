"""The moderators' queue: its contributions, what helps to decide on one, and the overview."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Query
from fastapi.concurrency import run_in_threadpool

from evenhand.jobs.review import Plan
from evenhand.server.moderation.cases import Case, find_case, find_cases, queue_items
from evenhand.server.moderation.facets import filter_counts
from evenhand.server.moderation.masks import MASKING, masking_of
from evenhand.server.moderation.overview import Overview, overview
from evenhand.server.moderation.schemas import Draft, Masking, QueueItem, QueuePage, Reasons
from evenhand.server.moderation.statement import draft
from evenhand.server.planning import LOCAL_ONLY
from evenhand.server.routing import Limit, Moderator, Offset, Served, keyed_router
from evenhand.store.queue.listing import QueueFilter, counts, listed

router = keyed_router("moderation", "/v1")


def _case(run_id: str, service: Served, _: Moderator) -> Case:
    with service.database.read() as session:
        return find_case(session, run_id)


Found = Annotated[Case, Depends(_case)]


@router.get("/queue")
def list_queue(
    service: Served,
    _: Moderator,
    only: Annotated[QueueFilter, Depends()],
    grouped: Annotated[bool, Query(description="One row for near-duplicates that have the same decision.")] = True,
    offset: Offset = 0,
    limit: Limit = 50,
) -> QueuePage:
    """Those that need a person first and the worst first, then the rest of the undecided, then the decided."""
    only = replace(only, search=(only.search or "").strip())
    with service.database.read() as session:
        counted = counts(session, only)
        run_ids, total = listed(session, only, counted, offset, limit, grouped=grouped and not only.group_id)
        items = queue_items(session, find_cases(session, run_ids))
    figures = filter_counts(only, counted)
    contributions = getattr(figures.state, only.state)
    return QueuePage(items=items, total=total, offset=offset, limit=limit, contributions=contributions, counts=figures)


@router.get("/queue/{run_id}")
def get_contribution(case: Found, service: Served) -> QueueItem:
    with service.database.read() as session:
        return queue_items(session, [case])[0]


@router.get("/queue/{run_id}/masking")
async def propose_masking(case: Found, service: Served) -> Masking:
    """The engine's masks, for a moderator to start from: found now and locally, if the batch did not mask."""
    results = case.engine_results
    if MASKING not in results or results[MASKING].status != "success":
        plan = Plan([(MASKING, LOCAL_ONLY)], await run_in_threadpool(case.charter, service.database))
        results = results | {MASKING: await service.review(plan, case.document, owner=None)}
    return masking_of(results, mended=False)


@router.post("/queue/{run_id}/statement")
def draft_statement(reasons: Reasons, case: Found, service: Served) -> Draft:
    """The statement of reasons that a rejection would give. Nothing is stored."""
    return draft(case, case.charter(service.database), reasons)


@router.get("/overview")
def get_overview(
    service: Served,
    _: Moderator,
    batch_id: str | None = None,
    days: Annotated[int | None, Query(ge=1, le=36_500, description="Only what was received in the last days.")] = None,
) -> Overview:
    with service.database.read() as session:
        return overview(session, batch_id, days)
