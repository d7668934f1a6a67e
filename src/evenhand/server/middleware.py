"""What happens around every request: the checks on Host and Origin, the log line and the metrics."""

import logging
import time
from http import HTTPMethod
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from evenhand.core.settings import Settings
from evenhand.server.access import is_loopback, needs_keys
from evenhand.server.errors import refusal
from evenhand.server.metrics import Metrics

_DEFAULT_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}

logger = logging.getLogger(__name__)


def allowed_origins(settings: Settings) -> list[str]:
    return [origin.rstrip("/") for origin in settings.cors_origins if origin != "*" or needs_keys(settings)]


class SiteGuard:
    """Keeps a web page from driving the server through the browser of somebody who can reach it."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._hosts = {_hostname(f"//{host}") for host in settings.allowed_hosts}
        self._any_host = needs_keys(settings) and not self._hosts
        self._origins = allowed_origins(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = scope["type"] != "lifespan" and self._objection(Headers(scope=scope))
        await (refusal(scope["path"], 403, objection) if objection else self._app)(scope, receive, send)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = _hostname(f"//{host}")
        if not (self._any_host or is_loopback(name) or name in self._hosts):
            return "that Host is not this server's (EVENHAND_ALLOWED_HOSTS)"
        if origin is None or origin in self._origins or "*" in self._origins:
            return None
        if origin.lower().partition("://")[2] in (host, *self._hosts):
            return None
        return "pages of that Origin may not call this server (EVENHAND_CORS_ORIGINS)"


def _hostname(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


class AssetCompressor(GZipMiddleware):
    """The web app's scripts only: the size of a compressed answer can give its secrets away."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (super().__call__ if scope.get("path", "").startswith("/assets/") else self.app)(scope, receive, send)


class Recorder:
    """Logs the route's pattern and the key's id, never the path or the query, which can hold a text or a key."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 0

        async def send_on(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                for name, value in _DEFAULT_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            await self._app(scope, receive, send_on)
        except Exception:
            logger.exception("A request failed")
            if not status:
                await refusal(scope["path"], 500, "the server failed: its log says where")(scope, receive, send_on)
        self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
        route = getattr(scope.get("route"), "path", "(none)")
        caller = scope.get("state", {}).get("caller")
        self._metrics.requests.labels(method, route, status).inc()
        self._metrics.seconds.labels(route).observe(seconds)
        logger.info("%s %s %d %.0f ms key=%s", method, route, status, 1000 * seconds, (caller and caller.id) or "-")
