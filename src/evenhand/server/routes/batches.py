"""Batches: submitted, followed, paged through, cancelled and deleted."""

from typing import Annotated, Literal

import sqlalchemy as sa
from fastapi import Depends
from pydantic import Field

from evenhand.jobs.erasure import erase
from evenhand.server.lookup import find_batch, visible_to
from evenhand.server.routing import Client, IdempotencyKey, Limit, Offset, Served, keyed_router
from evenhand.server.schemas import BatchView, Choices, DocumentIn, FeatureName, Label, Page, RunView
from evenhand.server.submission import Submission, check_size
from evenhand.store import batches
from evenhand.store.models import Batch, BatchStatus, Run
from evenhand.store.runs import RunFilter, page

router = keyed_router("batches", "/v1/batches")


class BatchRequest(Choices):
    features: list[FeatureName] = Field(min_length=1)
    """Each document goes through all of them. The first gives `result`, the rest `other_results`."""
    documents: list[DocumentIn] = Field(min_length=1)
    name: Label = ""


@router.post("", status_code=202)
async def start_batch(request: BatchRequest, service: Served, caller: Client, key: IdempotencyKey = None) -> BatchView:
    """Answers once the batch is stored. From then on it finishes, whatever happens to the server."""
    check_size(len(request.documents), service.settings)
    plan = await service.planner.plan(request.features, request.options, request.charter)
    items = [(plan, given.document()) for given in request.documents]
    submission = Submission(caller.id, items, name=request.name, idempotency_key=key)
    return BatchView.of(await service.submit(submission), caller)


@router.get("")
def list_batches(
    service: Served, caller: Client, status: BatchStatus | None = None, offset: Offset = 0, limit: Limit = 50
) -> Page[BatchView]:
    """Newest first."""
    query = sa.select(Batch).where(~Batch.single, visible_to(caller, Batch)).order_by(Batch.created_at.desc(), Batch.id)
    with service.database.read() as session:
        found, total = page(session, query.where(Batch.status == status) if status else query, offset, limit)
    return Page(items=[BatchView.of(batch, caller) for batch in found], total=total, offset=offset, limit=limit)


@router.get("/{batch_id}")
def get_batch(batch_id: str, service: Served, caller: Client) -> BatchView:
    with service.database.read() as session:
        return BatchView.of(find_batch(session, caller, batch_id), caller)


@router.get("/{batch_id}/results")
def list_results(
    batch_id: str,
    service: Served,
    caller: Client,
    only: Annotated[RunFilter, Depends()],
    order: Literal["position", "priority"] = "position",
    offset: Offset = 0,
    limit: Limit = 100,
) -> Page[RunView]:
    """`priority` lists the reviewed items alone: those that need a person first, the worst first."""
    query = sa.select(Run).where(Run.batch_id == batch_id, *only.conditions())
    if order == "priority":
        query = query.where(Run.priority.is_not(None)).order_by(Run.priority)
    with service.database.read() as session:
        find_batch(session, caller, batch_id)
        runs, total = page(session, query.order_by(Run.position), offset, limit)
    return Page(items=[RunView.of(run, caller) for run in runs], total=total, offset=offset, limit=limit)


@router.post("/{batch_id}/cancel")
def cancel_batch(batch_id: str, service: Served, caller: Client) -> BatchView:
    """The results so far are kept. A batch that is already over stays as it is."""
    with service.database.write() as session:
        batch = find_batch(session, caller, batch_id)
        caller.check_may_change(batch.owner)
        batches.cancel(session, batch_id)
        return BatchView.of(batch, caller)


@router.delete("/{batch_id}", status_code=204)
def delete_batch(batch_id: str, service: Served, caller: Client) -> None:
    """Removes its file, texts, results and events for good."""
    with service.database.read() as session:
        caller.check_may_change(find_batch(session, caller, batch_id).owner)
    erase(service.engine, service.database, [batch_id])
