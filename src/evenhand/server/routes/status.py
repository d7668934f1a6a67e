"""Health, readiness, metrics, and what this server is set up to do."""

from importlib.metadata import version
from pathlib import PurePath
from typing import Literal

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from evenhand.core.settings import Settings
from evenhand.server.errors import PROBLEMS
from evenhand.server.routing import Client, Served, keyed_router
from evenhand.server.schemas import Shown
from evenhand.store import batches
from evenhand.store.database import StoreUnavailableError
from evenhand.store.models import Heartbeat, Role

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


class Limits(Shown):
    max_text_bytes: int
    max_body_bytes: int
    max_upload_bytes: int
    max_batch_items: int
    retention_days: float


class ToolChoice(Shown):
    name: str
    choice: str
    """As the settings have it, and never a path or an address."""


class ServerView(Shown):
    version: str = VERSION
    caller: str
    role: Role
    keys_required: bool
    shutdown_enabled: bool
    shutdown_needs_token: bool
    llm_provider: str
    providers: list[str]
    """Those that a request may name."""
    tools: list[ToolChoice]
    problems: list[str]
    """What could not be loaded at the start. Clients are not told."""
    limits: Limits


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


@router.get("/v1/server")
async def get_server(service: Served, caller: Client) -> ServerView:
    llm = service.engine.tools.llm
    return ServerView(
        caller=caller.name,
        role=caller.role,
        keys_required=service.access.needs_keys,
        shutdown_enabled=service.settings.enable_shutdown_endpoint,
        shutdown_needs_token=bool(service.settings.shutdown_token),
        tools=_tools(service.settings, (llm.model or llm.name) if llm.enabled else "none"),
        llm_provider=llm.name,
        providers=sorted(llm.offered),
        problems=service.problems if caller.has("moderator") else [],
        limits=Limits.model_validate(service.settings),
    )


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


def _tools(settings: Settings, language_model: str) -> list[ToolChoice]:
    own_translator = settings.translation_model != Settings.model_fields["translation_model"].default
    choices = {
        "encoder": "custom" if settings.adapter_dir else "packaged",
        "llm": language_model,
        "ocr": "rapidocr" if settings.ocr_tool in ("auto", "paddleocr") else settings.ocr_tool,
        "caption": settings.caption_model,
        "embedder": PurePath(settings.embedding_provider).name,
        "translator": "custom" if own_translator else "opus-mt",
        "grammar": "languagetool" if settings.languagetool_url else "none",
        "tracing": "on" if settings.tracing_enabled else "none",
    }
    return [ToolChoice(name=name, choice=choice) for name, choice in choices.items()]
