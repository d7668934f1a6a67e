"""Evenhand reviews what people write and show, and says exactly where and why it is unfair."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from evenhand.api import Evenhand
    from evenhand.core.document import Document
    from evenhand.core.errors import EvenhandError
    from evenhand.core.events import Event
    from evenhand.core.finding import Finding
    from evenhand.core.result import Result
    from evenhand.core.settings import Settings
    from evenhand.features.shape import Evaluation, Feature, Run, Workflow, WorkflowState
    from evenhand.tools.llm.fake import FakeProvider
    from evenhand.tools.registry import create_tool_registry
    from evenhand.tools.tracing.own_code import get_tracer, trace_feature

__all__ = [
    "Document",
    "Evaluation",
    "Evenhand",
    "EvenhandError",
    "Event",
    "FakeProvider",
    "Feature",
    "Finding",
    "Result",
    "Run",
    "Settings",
    "Workflow",
    "WorkflowState",
    "create_tool_registry",
    "get_tracer",
    "trace_feature",
]

# Names load on first use, so that `import evenhand` and `evenhand --help` cost nothing.
_MODULES = {
    "Document": "core.document",
    "Evaluation": "features.shape",
    "Evenhand": "api",
    "EvenhandError": "core.errors",
    "Event": "core.events",
    "FakeProvider": "tools.llm.fake",
    "Feature": "features.shape",
    "Finding": "core.finding",
    "Result": "core.result",
    "Run": "features.shape",
    "Settings": "core.settings",
    "Workflow": "features.shape",
    "WorkflowState": "features.shape",
    "create_tool_registry": "tools.registry",
    "get_tracer": "tools.tracing.own_code",
    "trace_feature": "tools.tracing.own_code",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'evenhand' has no attribute {name!r}")
    return getattr(import_module(f"evenhand.{_MODULES[name]}"), name)
