"""The tracer: of an engine's runs, and of users' own code."""

import logging
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from typing import Any
from urllib.parse import quote

from evenhand.core.events import Subscriber
from evenhand.core.settings import Settings
from evenhand.tools.opik import opik_headers, opik_url
from evenhand.tools.registry import ToolRegistry
from evenhand.tools.tracing.content import snapshot
from evenhand.tools.tracing.recorder import Recorder
from evenhand.tools.tracing.sender import Sender
from evenhand.tools.tracing.span import Span

_MODULES = ("opentelemetry.sdk", "opentelemetry.exporter.otlp.proto.http")
_current: ContextVar[Span | None] = ContextVar("evenhand_span", default=None)

logger = logging.getLogger(__name__)


class OpenSpan:
    """A span that has not ended."""

    def __init__(self, span: Span | None) -> None:
        self._span = span

    @property
    def id(self) -> str | None:
        """The trace's id; None when tracing is off."""
        return f"{self._span.trace_id:032x}" if self._span else None

    def update(self, **parts: Any) -> None:
        """Sets any of `input`, `output`, `metadata` and `tags`. Metadata is added to what is there."""
        if self._span and not self._span.end:
            content = self._span.contents[0]
            for name in ("input", "output", "metadata", "tags"):
                if (value := parts.get(name)) is not None:
                    value = snapshot(([value] if isinstance(value, str) else list(value)) if name == "tags" else value)
                    merges = name == "metadata" and isinstance(value, dict) and isinstance(content.get(name), dict)
                    content[name] = content[name] | value if merges else value


class Tracer:
    """Does nothing unless `tracing_enabled` is set. Everything but names is masked before it leaves."""

    def __init__(self, tools: ToolRegistry) -> None:
        settings = tools.settings
        destination = _destination(settings)
        self.project = settings.opik_project
        self.problem = _problem(destination) if settings.tracing_enabled else None
        """Why nothing is sent although tracing is switched on."""
        self._sender = None
        if self.problem:
            logger.warning("Nothing is traced: %s.", self.problem)
        elif settings.tracing_enabled and destination:
            self._sender = Sender(*destination, tools)

    @property
    def enabled(self) -> bool:
        return self._sender is not None

    def trace(
        self,
        name: str,
        input: Any = None,
        output: Any = None,
        metadata: Mapping[str, Any] | None = None,
        tags: Iterable[str] | None = None,
    ) -> str | None:
        """Records something that is done. Returns the trace's id, or None when tracing is off."""
        with self.span(name, input, metadata, tags) as span:
            span.update(output=output)
        return span.id

    @contextmanager
    def span(
        self,
        name: str,
        input: Any = None,
        metadata: Mapping[str, Any] | None = None,
        tags: Iterable[str] | None = None,
        span_type: str | None = None,
    ) -> Iterator[OpenSpan]:
        """Times a block. Spans and reviews inside it become its children."""
        if not self._sender or self._sender.is_resting:
            yield OpenSpan(None)
            return
        span = Span.under(_current.get(), name)
        span.contents, span.attributes = [{}], {"evenhand.span_type": span_type} if span_type else {}
        opened = OpenSpan(span)
        opened.update(input=input, metadata=metadata, tags=tags)
        token = _current.set(span)
        try:
            yield opened
        except Exception as error:
            span.failed, span.attributes["error.type"] = True, type(error).__name__
            span.contents[0]["error"] = str(error)
            raise
        finally:
            _current.reset(token)
            span.end = time.time()
            self._sender.submit([span])

    start_trace = span
    """Forseti's name for the outermost span."""

    def subscribers(self) -> list[Subscriber]:
        """What must hear one run's events for it to be traced."""
        sender = self._sender
        return [Recorder(sender.submit, _current.get())] if sender and not sender.is_resting else []

    def flush(self, timeout: float = 15) -> bool:
        """Waits for what is recorded to be sent. False if it was not. A process also does this as it exits."""
        return self._sender.flush(timeout) if self._sender else True


def _destination(settings: Settings) -> tuple[str, dict[str, str]] | None:
    """Opik's key goes to Opik alone."""
    if settings.otlp_endpoint:
        return f"{str(settings.otlp_endpoint).rstrip('/').removesuffix('/v1/traces')}/v1/traces", {}
    if url := opik_url(settings):
        project = quote(settings.opik_project, safe=" ")
        return f"{url}/v1/private/otel/v1/traces", {**opik_headers(settings), "projectName": project}
    return None


def _problem(destination: object) -> str | None:
    if not destination:
        return "set EVENHAND_OTLP_ENDPOINT, EVENHAND_OPIK_URL or OPIK_API_KEY to say where traces go"
    try:
        installed = all(map(find_spec, _MODULES))
    except ImportError:
        installed = False
    return None if installed else "OpenTelemetry is missing: pip install 'evenhand[tracing]'"
