"""Makes any tool report its calls, so that none has to."""

import time
from collections.abc import Callable, Mapping, Sized
from typing import Any

from evenhand.core.events import Emitter, Level


class Stopwatch:
    """The start and end events of one call."""

    def __init__(self, events: Emitter, tool_name: str, inputs: Mapping[str, int]) -> None:
        self._events, self._tool_name = events, tool_name
        events.emit("tool_call_start", f"{tool_name} started", tool_name=tool_name, inputs=dict(inputs))
        self._started = time.perf_counter()

    def stop(self, outputs: Mapping[str, int], error: object = None) -> None:
        level: Level = "error" if error else "info"
        self._events.emit(
            "tool_call_end",
            f"{self._tool_name} {'failed' if error else 'finished'}",
            level,
            tool_name=self._tool_name,
            outputs=dict(outputs),
            duration_ms=round((time.perf_counter() - self._started) * 1000, 3),
        )


def sizes(*values: object) -> dict[str, int]:
    """How much went in or came out. Never what: events must not hold users' text."""
    counts: dict[str, int] = {}
    for value in values:
        if isinstance(value, Sized):
            unit = "characters" if isinstance(value, str) else "bytes" if isinstance(value, bytes) else "items"
            counts[unit] = counts.get(unit, 0) + len(value)
    return counts


class Watched:
    def __init__(self, tool: object, name: str, events: Emitter) -> None:
        self._tool, self._name, self._events = tool, name, events

    def __getattr__(self, attribute: str) -> Any:
        value = getattr(self._tool, attribute)
        return self._reporting(value, f"{self._name}.{attribute}") if callable(value) else value

    def _reporting(self, method: Callable[..., Any], tool_name: str) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            watch = Stopwatch(self._events, tool_name, sizes(*args, *kwargs.values()))
            try:
                answer = method(*args, **kwargs)
            except Exception as error:
                watch.stop({}, error)
                raise
            watch.stop(sizes(answer))
            return answer

        return call
