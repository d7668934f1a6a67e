"""Health, readiness and metrics."""

from importlib.metadata import version
from typing import Literal

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from evenhand.server.errors import PROBLEMS
from evenhand.server.routing import Served, keyed_router
from evenhand.server.schemas import Shown
from evenhand.store import batches
from evenhand.store.database import StoreUnavailableError
from evenhand.store.models import Heartbeat

VERSION = version("evenhand")

open_router = APIRouter(tags=["status"], responses=PROBLEMS)
router = keyed_router("status")


class FairSenseHealth(Shown):
    status: Literal["ok"] = "ok"
    llm_provider: str
    mock_mode: bool


class ForsetiHealth(Shown):
    status: Literal["healthy"] = "healthy"
    service: str = "evenhand"
    version: str = VERSION


class Readiness(Shown):
    status: Literal["ready", "degraded"]
    """degraded: a tool could not be loaded at the start, and the others answer."""


@open_router.get("/v1/health")
async def fairsense_health(service: Served) -> FairSenseHealth:
    provider = service.engine.tools.llm.name
    return FairSenseHealth(llm_provider=provider, mock_mode=provider == "fake")


@open_router.get("/health")
async def forseti_health() -> ForsetiHealth:
    return ForsetiHealth()


@open_router.get("/ready")
def ready(service: Served) -> Readiness:
    """503 until the tools are loaded, and while the database is away."""
    if not service.loaded:
        raise HTTPException(503, "the tools are loading", {"Retry-After": "2"})
    service.database.ping()
    return Readiness(status="degraded" if service.problems else "ready")


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(service: Served) -> Response:
    metrics = service.metrics
    try:
        with service.database.read() as session:
            metrics.queued.set(batches.queued_items(session))
            metrics.processes.set(session.scalar(sa.select(sa.func.count(Heartbeat.worker_id))) or 0)
        metrics.database_up.set(1)
    except StoreUnavailableError:
        metrics.database_up.set(0)
    return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
