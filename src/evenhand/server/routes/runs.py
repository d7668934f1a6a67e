"""Runs: started in the background, looked up, cancelled and deleted."""

from typing import Annotated

import sqlalchemy as sa
from fastapi import Depends, HTTPException, Query, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session

from evenhand.core.events import Event
from evenhand.jobs.erasure import erase
from evenhand.server.access import Caller
from evenhand.server.files.downloads import MEDIA_TYPES, ReviewFormat, sends_file
from evenhand.server.files.reviewed import run_file
from evenhand.server.files.uploads import file_name, read_single
from evenhand.server.lookup import find_run, visible_to
from evenhand.server.routing import Client, IdempotencyKey, Limit, Offset, Served, keyed_router
from evenhand.server.schemas import MULTIPART, Choices, DocumentIn, FeatureName, FileChoices, Page, RunView
from evenhand.server.service import Service
from evenhand.server.submission import Submission
from evenhand.server.timeline import events_of
from evenhand.store import batches
from evenhand.store.models import Run, Upload
from evenhand.store.runs import RunFilter, page

router = keyed_router("runs", "/v1/runs")


class RunRequest(DocumentIn, Choices):
    feature: FeatureName


class FileRunRequest(FileChoices):
    feature: FeatureName


@router.post("", status_code=202)
async def start_run(request: RunRequest, service: Served, caller: Client, key: IdempotencyKey = None) -> RunView:
    """Follow it on the WebSocket `/v1/stream/{id}`, or look it up."""
    plan = await service.planner.plan([request.feature], request.options, request.charter)
    return await _start(
        service, caller, Submission(caller.id, [(plan, request.document())], single=True, idempotency_key=key)
    )


@router.post("/upload", status_code=202)
async def start_file_run(
    request: Annotated[FileRunRequest, MULTIPART], service: Served, caller: Client, key: IdempotencyKey = None
) -> RunView:
    plan = await service.planner.plan([request.feature], request.parsed_options(), request.charter)
    document = await service.gatherer.read(read_single, request.file, service.engine)
    name, upload = file_name(request.file), None
    if name.lower().endswith(".docx"):  # It is kept, to be given back with comments.
        await request.file.seek(0)
        upload = Upload(reading={}, content=await request.file.read())
    submission = Submission(caller.id, [(plan, document)], single=True, name=name, upload=upload, idempotency_key=key)
    return await _start(service, caller, submission)


@router.get("")
def list_runs(
    service: Served, caller: Client, only: Annotated[RunFilter, Depends()], offset: Offset = 0, limit: Limit = 50
) -> Page[RunView]:
    """Newest first. The items of a batch are listed under it."""
    query = sa.select(Run).where(Run.single, visible_to(caller, Run), *only.conditions())
    with service.database.read() as session:
        runs, total = page(session, query.order_by(Run.created_at.desc(), Run.id), offset, limit)
    return Page(items=[RunView.of(run, caller) for run in runs], total=total, offset=offset, limit=limit)


@router.get("/{run_id}")
def get_run(run_id: str, service: Served, caller: Client) -> RunView:
    with service.database.read() as session:
        return RunView.of(find_run(session, caller, run_id), caller)


@router.get("/{run_id}/events")
def get_run_events(run_id: str, service: Served, caller: Client) -> list[Event]:
    """What the WebSocket would have sent so far."""
    with service.database.read() as session:
        return events_of(session, find_run(session, caller, run_id))[0]


@router.get("/{run_id}/file", **sends_file(*MEDIA_TYPES))
def get_run_file(
    run_id: str, service: Served, caller: Client, output_format: Annotated[ReviewFormat, Query(alias="format")] = "html"
) -> Response:
    """Its result as a report, a table or a Word document with comments. 409 until it is finished."""
    with service.database.read() as session:
        run = find_run(session, caller, run_id, with_image=True)
    return run_file(service, run, output_format)


@router.post("/{run_id}/cancel")
def cancel_run(run_id: str, service: Served, caller: Client) -> RunView:
    """A run that is already over stays as it is."""
    with service.database.write() as session:
        _check_may_change(session, caller, run_id)
        batches.cancel(session, run_id)
    return get_run(run_id, service, caller)


@router.delete("/{run_id}", status_code=204)
def delete_run(run_id: str, service: Served, caller: Client) -> None:
    """Removes its text, result and events for good."""
    with service.database.read() as session:
        _check_may_change(session, caller, run_id)
    erase(service.engine, service.database, [run_id])


async def _start(service: Service, caller: Caller, submission: Submission) -> RunView:
    batch = await service.submit(submission)
    return await run_in_threadpool(get_run, batch.id, service, caller)


def _check_may_change(session: Session, caller: Caller, run_id: str) -> None:
    run = find_run(session, caller, run_id)
    caller.check_may_change(run.owner)
    if not run.single:
        raise HTTPException(409, f"it is an item of the batch {run.batch_id}, which is cancelled or deleted whole")
