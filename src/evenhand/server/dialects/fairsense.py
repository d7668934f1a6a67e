"""FairSense's routes."""

import secrets
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from fastapi import Header, HTTPException, Request, UploadFile
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from evenhand.core.document import Document
from evenhand.core.errors import InputError, describe
from evenhand.documents.decoding import decode
from evenhand.jobs.review import Plan
from evenhand.server.access import Caller, is_loopback
from evenhand.server.dialects.fairsense_bodies import AnalyzeRequest, AnalyzeResponse, InputType, implied_options
from evenhand.server.files.uploads import file_name, read_single
from evenhand.server.lookup import find_batch
from evenhand.server.routing import Client, IdempotencyKey, Served, keyed_router
from evenhand.server.schemas import Shown
from evenhand.server.service import Service
from evenhand.server.submission import Submission, check_size
from evenhand.store.models import Run
from evenhand.store.summary import stored_result

_RECORDS = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")

router = keyed_router("FairSense", "/v1")


class Started(Shown):
    run_id: str
    status: Literal["started"] = "started"
    message: str


class JobRequest(BaseModel):
    items: list[AnalyzeRequest] = Field(min_length=1)


class Job(Shown):
    job_id: str
    status: Literal["pending", "running", "completed", "failed"]
    """Only a cancelled batch is `failed`."""
    total: int
    completed: int
    errors: list[str]
    results: list[AnalyzeResponse]
    """Of the first items, up to one that is not done: `results[n]` is always that of `items[n]`."""


class ShuttingDown(Shown):
    status: Literal["shutting_down"] = "shutting_down"
    message: str = "The server is finishing its work and stopping."


@router.post("/analyze")
async def analyze(request: AnalyzeRequest, service: Served, caller: Client) -> AnalyzeResponse:
    return AnalyzeResponse.of(await service.review(*await _item(service, request), caller.id, "fairsense"))


@router.post("/analyze/upload")
async def analyze_upload(
    file: UploadFile, service: Served, caller: Client, input_type: InputType | None = None
) -> AnalyzeResponse:
    plan, document = await _file_item(service, file, input_type)
    return AnalyzeResponse.of(await service.review(plan, document, caller.id, "fairsense"))


@router.post("/analyze/start")
async def analyze_start(
    request: AnalyzeRequest, service: Served, caller: Client, key: IdempotencyKey = None
) -> Started:
    return await _start(service, caller, await _item(service, request), key)


@router.post("/analyze/upload/start")
async def analyze_upload_start(
    file: UploadFile, service: Served, caller: Client, input_type: InputType | None = None, key: IdempotencyKey = None
) -> Started:
    return await _start(service, caller, await _file_item(service, file, input_type), key)


@router.post("/batch", status_code=202)
async def start_job(request: JobRequest, service: Served, caller: Client, key: IdempotencyKey = None) -> Job:
    check_size(len(request.items), service.settings)
    default = await service.planner.plan(["bias"], {})

    def items() -> list[tuple[Plan, Document]]:
        return [_batch_item(service, default, item) for item in request.items]

    batch = await service.submit(
        Submission(caller.id, await run_in_threadpool(items), "fairsense", idempotency_key=key)
    )
    return await run_in_threadpool(get_job, batch.id, service, caller)


@router.get("/batch/{job_id}")
def get_job(job_id: str, service: Served, caller: Client) -> Job:
    with service.database.read() as session:
        batch = find_batch(session, caller, job_id)
        query = sa.select(Run.feature, Run.result).where(Run.batch_id == job_id).order_by(Run.position)
        rows = takewhile(lambda row: row.result, session.execute(query.limit(batch.completed)).all())
    results = [stored_result(row.feature, row.result) for row in rows]
    errors = [f"Item {at}: {'; '.join(r.errors)}" for at, r in enumerate(results) if r.status == "failed"]
    return Job(
        job_id=job_id,
        status="failed" if batch.status == "cancelled" else batch.status,
        total=batch.total,
        completed=batch.completed,
        errors=[*errors, "The batch was cancelled."] if batch.status == "cancelled" else errors,
        results=[AnalyzeResponse.of(result) for result in results],
    )


@router.post("/shutdown")
async def shut_down(
    request: Request, service: Served, caller: Client, x_shutdown_token: Annotated[str, Header()] = ""
) -> ShuttingDown:
    """404 unless it is enabled."""
    if not service.settings.enable_shutdown_endpoint:
        raise HTTPException(404, "Not Found")
    if token := service.settings.shutdown_token:
        if not secrets.compare_digest(x_shutdown_token.encode(), token.get_secret_value().encode()):
            raise HTTPException(403, "X-Shutdown-Token is wrong")
    elif not (caller.has("admin") and request.client and is_loopback(request.client.host)):
        raise HTTPException(403, "without a shutdown token, only an admin on the server's machine may stop it")
    service.shut_down()
    return ShuttingDown()


async def _start(service: Service, caller: Caller, item: tuple[Plan, Document], key: str | None) -> Started:
    batch = await service.submit(Submission(caller.id, [item], "fairsense", single=True, idempotency_key=key))
    return Started(run_id=batch.id, message=f"Follow it on the WebSocket /v1/stream/{batch.id}")


async def _item(service: Service, request: AnalyzeRequest) -> tuple[Plan, Document]:
    feature, options, document = _understood(service, request)
    return await service.planner.plan([feature], options), document


def _batch_item(service: Service, default: Plan, request: AnalyzeRequest) -> tuple[Plan, Document]:
    feature, options, document = _understood(service, request)
    try:
        return replace(default, steps=service.planner.steps([feature], options)), document
    except InputError as error:
        return replace(default, steps=[(feature, {})]), replace(document, error=describe(error))


def _understood(service: Service, request: AnalyzeRequest) -> tuple[str, dict[str, Any], Document]:
    """FairSense takes any option, so those that a request may not set are passed over, with a warning."""
    feature, given, document = request.feature, request.all_options(), request.document()
    allowed = service.planner.options_of(feature)
    if ignored := sorted(given.keys() - allowed):
        document = replace(document, warnings=(f"Options that were ignored: {', '.join(ignored)[:200]}",))
    return feature, {name: value for name, value in given.items() if name in allowed}, document


async def _file_item(service: Service, file: UploadFile, input_type: InputType | None) -> tuple[Plan, Document]:
    name = file_name(file)
    suffix = Path(name).suffix.lower()
    try:
        if "image" in (input_type or ""):
            document = Document(id=name, image=await file.read())
        elif suffix in _RECORDS or input_type == "csv":  # As in FairSense, the whole file is one text.
            document = Document(await run_in_threadpool(decode, await file.read(), name), id=name)
        else:
            document = await service.gatherer.read(read_single, file, service.engine)
    except InputError as error:
        raise HTTPException(400, describe(error)) from error
    risk = input_type in ("risk", "csv") or (suffix == ".csv" and not input_type)
    return await service.planner.plan(["risk" if risk else "bias"], implied_options(input_type)), document
