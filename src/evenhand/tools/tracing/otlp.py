"""Sends spans with OpenTelemetry's own exporter. The application's tracer provider, if it has one, is left alone."""

import json
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExportResult
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import SpanContext, SpanKind, Status, StatusCode, TraceFlags

from evenhand.tools.tracing.span import Span

# Retries included. It is also the most that a dead collector adds to a command's exit.
_TIMEOUT_SECONDS = 2
_NAMES = {"input": "input", "output": "output", "metadata": "opik.metadata", "error": "error.message"}


class Collector:
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self._exporter = OTLPSpanExporter(url, headers=headers, timeout=_TIMEOUT_SECONDS)
        self._scope = InstrumentationScope("evenhand", version("evenhand"))
        # Resource.create starts a thread pool, which Python refuses once a short command has begun to exit.
        self._resource = Resource({"service.name": "evenhand"}).merge(OTELResourceDetector().detect())

    def send(self, spans: Sequence[Span]) -> bool:
        """Their contents must be masked by now."""
        return not spans or self._exporter.export([*map(self._readable, spans)]) is SpanExportResult.SUCCESS

    def _readable(self, span: Span) -> ReadableSpan:
        return ReadableSpan(
            span.name,
            _context(span.trace_id, span.id),
            _context(span.trace_id, span.parent_id) if span.parent_id else None,
            self._resource,
            span.attributes | _content_attributes(span),
            kind=SpanKind.CLIENT if "gen_ai.request.model" in span.attributes else SpanKind.INTERNAL,
            status=Status(StatusCode.ERROR if span.failed else StatusCode.UNSET),
            start_time=int(span.start * 1e9),
            end_time=int(max(span.start, span.end) * 1e9),
            instrumentation_scope=self._scope,
        )


def _context(trace_id: int, span_id: int) -> SpanContext:
    return SpanContext(trace_id, span_id, is_remote=False, trace_flags=TraceFlags(TraceFlags.SAMPLED))


def _content_attributes(span: Span) -> dict[str, Any]:
    documents = span.contents or [{} for _ in span.facts]
    for document, facts in zip(documents, span.facts, strict=False):
        document["output"] = facts | document.get("output", {})
    attributes: dict[str, Any] = {}
    for part, name in _NAMES.items():
        values = [document.get(part) for document in documents]
        if any(value is not None for value in values):
            value = {"documents": values} if values[1:] else values[0]
            attributes[name] = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if documents and documents[0].get("tags"):
        attributes["opik.tags"] = [str(tag) for tag in documents[0]["tags"]]
    return attributes
