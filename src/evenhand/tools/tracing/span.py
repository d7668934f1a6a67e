"""A span, as it is kept until it is exported."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Any, Self

Attribute = str | bool | int | float


@dataclass(eq=False)
class Span:
    name: str
    trace_id: int
    parent_id: int | None
    start: float
    end: float = 0.0
    id: int = field(default_factory=lambda: secrets.randbits(64) or 1)
    failed: bool = False
    attributes: dict[str, Attribute] = field(default_factory=dict)
    """Sent as they are, so never users' text."""
    contents: list[dict[str, Any]] = field(default_factory=list)
    """For each document: any of `input`, `output`, `metadata`, `tags` and `error`. Sent masked, or not at all."""
    facts: list[dict[str, Any]] = field(default_factory=list)
    """For each document, the part of its output that is no text."""

    @classmethod
    def under(cls, parent: "Span | None", name: str, start: float | None = None) -> Self:
        trace_id = parent.trace_id if parent else secrets.randbits(128) or 1
        return cls(name, trace_id, parent.id if parent else None, start or time.time())
