"""Traces, exported over OTLP when they are switched on."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.registry import ToolRegistry
    from evenhand.tools.tracing.tracer import Tracer


def create(settings: "Settings", tools: "ToolRegistry") -> "Tracer":
    from evenhand.tools.tracing.tracer import Tracer

    return Tracer(tools)
