"""Moderators' decisions: made, undone, looked up and exported."""

from pathlib import Path
from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import Depends, HTTPException, Response

from evenhand.server.files.downloads import Delimiter, RowsFormat, download_rows, sends_file
from evenhand.server.lookup import check_finished, find_batch
from evenhand.server.moderation import deciding, publishing, records
from evenhand.server.moderation.schemas import Action, Conflict, DecisionRequest, LogLine, UndoRequest
from evenhand.server.routing import Client, Limit, Moderator, Offset, Served, keyed_router
from evenhand.server.schemas import Page
from evenhand.store.models import Batch
from evenhand.store.queue.arrival import FEATURE
from evenhand.store.queue.models import Contribution, Entry
from evenhand.store.runs import page

_CONFLICT: dict[int | str, dict[str, Any]] = {409: {"model": Conflict, "description": "Somebody else was first."}}

router = keyed_router("moderation", "/v1")


def _log_filter(batch_id: str | None = None, run_id: str | None = None) -> list[sa.ColumnElement[bool]]:
    given = ((Contribution.batch_id, batch_id), (Entry.run_id, run_id))
    return [column == value for column, value in given if value]


LogFilter = Annotated[list[sa.ColumnElement[bool]], Depends(_log_filter)]


@router.post("/decisions", responses=_CONFLICT)
def decide(request: DecisionRequest, service: Served, caller: Moderator) -> Action:
    """Accepts, rejects, reopens, recategorises or mends contributions: all of them, or with 409 none."""
    return deciding.decide(service.database, caller, request)


@router.post("/decisions/undo", responses=_CONFLICT)
def undo_decisions(request: UndoRequest, service: Served, caller: Moderator) -> Action:
    """Puts back what stood before an action, unless it has been changed since. The log keeps both."""
    return deciding.undo(service.database, caller, request)


@router.get("/decisions")
def list_decisions(
    service: Served, _: Moderator, only: LogFilter, offset: Offset = 0, limit: Limit = 50
) -> Page[LogLine]:
    """The log, newest first."""
    query = sa.select(Entry).join(Contribution, Contribution.run_id == Entry.run_id).where(*only)
    with service.database.read() as session:
        entries, total = page(session, query.order_by(Entry.id.desc()), offset, limit)
        return Page(items=records.log_lines(session, entries), total=total, offset=offset, limit=limit)


@router.get("/decisions/file", **sends_file("csv", "jsonl"))
def get_decision_log(
    service: Served, _: Moderator, only: LogFilter, output_format: RowsFormat = "csv", delimiter: Delimiter = ";"
) -> Response:
    """The log, oldest first. It holds no word of a contribution."""
    rows = records.log_rows(service.database, *only)
    return download_rows("decisions", output_format, records.LOG_COLUMNS, rows, delimiter)


@router.get("/decisions/labels", **sends_file("csv", "jsonl"))
def get_labelled_rows(
    service: Served, _: Moderator, batch_id: str | None = None, output_format: RowsFormat = "jsonl"
) -> Response:
    """The decided contributions, unmasked, for `evenhand evaluate`."""
    query = sa.select(Batch).where(Batch.decided > 0).order_by(Batch.created_at)
    with service.database.read() as session:
        batches = session.scalars(query.where(Batch.id == batch_id) if batch_id else query).all()
    rows = records.labelled_rows(service.database, batches)
    return download_rows("labelled", output_format, records.LABELLED_COLUMNS, rows)


@router.get("/batches/{batch_id}/published", **sends_file("csv", "jsonl"))
def get_published_file(
    batch_id: str, service: Served, caller: Client, output_format: RowsFormat = "csv", delimiter: Delimiter = ";"
) -> Response:
    """Only what can be published: accepted by a moderator or in no need of one, masked, without the file's columns."""
    with service.database.read() as session:
        batch = find_batch(session, caller, batch_id)
    if FEATURE not in batch.features:
        raise HTTPException(409, f"the batch was not checked against a charter: send it with {FEATURE}")
    check_finished(batch)
    columns, rows = publishing.published_columns(batch), publishing.published_rows(service, batch)
    return download_rows(f"{Path(batch.name or 'batch').stem}-published", output_format, columns, rows, delimiter)
