"""Puts the routes and the middleware together."""

from typing import Any

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from evenhand.server.dialects import fairsense, forseti, openai, perspective
from evenhand.server.errors import handle_errors
from evenhand.server.middleware import AssetCompressor, Recorder, SiteGuard, allowed_origins
from evenhand.server.routes import (
    batches,
    charters,
    decisions,
    docs,
    features,
    files,
    queue,
    runs,
    setup,
    status,
    stream,
    web_app,
)
from evenhand.server.service import Service

_ROUTERS = (
    features.router,
    runs.router,
    stream.router,
    files.router,
    batches.router,
    queue.router,
    decisions.router,
    charters.router,
    status.open_router,
    setup.router,
    status.router,
    fairsense.router,
    forseti.router,
    perspective.router,
    perspective.discovery_router,
    openai.router,
    docs.router,
    web_app.router,
)
_DESCRIPTION = (
    "Finds bias, abuse and personal data in what people write and show. "
    "The WebSocket `/v1/stream/{run_id}` sends a run's events, which `/v1/runs/{run_id}/events` describes."
)


def create_app(service: Service) -> FastAPI:
    app = _routes_only()
    app.state.service = service
    handle_errors(app)
    if origins := allowed_origins(service.settings):
        exposed = ["Content-Disposition", "Retry-After"]
        app.add_middleware(
            CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"], expose_headers=exposed
        )
    app.add_middleware(AssetCompressor, compresslevel=5)
    app.add_middleware(SiteGuard, settings=service.settings)
    app.add_middleware(Recorder, metrics=service.metrics)
    return app


def openapi_document() -> dict[str, Any]:
    """What `/openapi.json` gives, with no database or model."""
    return _routes_only().openapi()


def _routes_only() -> FastAPI:
    app = FastAPI(
        title="Evenhand",
        version=status.VERSION,
        description=_DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's own would record queries and errors' messages, which can hold a key or a text.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for router in _ROUTERS:
        app.include_router(router)
    return app
