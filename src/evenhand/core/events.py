"""The nine events that a run emits."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

EventName = Literal[
    "workflow_start",
    "phase_transition",
    "tool_call_start",
    "tool_call_end",
    "llm_call_start",
    "llm_call_end",
    "refinement_start",
    "analysis_complete",
    "analysis_error",
]
Level = Literal["info", "warning", "error"]

logger = logging.getLogger(__name__)


class Event(BaseModel):
    run_id: str
    timestamp: float
    event: EventName
    level: Level
    context: dict[str, Any]


Subscriber = Callable[[Event], None]


@dataclass(frozen=True, slots=True)
class Emitter:
    """Sends one run's events to its subscribers, on the thread that does the work."""

    run_id: str
    subscribers: Sequence[Subscriber] = ()

    def emit(self, event: EventName, message: str, level: Level = "info", **context: Any) -> None:
        if not self.subscribers:
            return
        sent = Event(
            run_id=self.run_id, timestamp=time.time(), event=event, level=level, context={"message": message, **context}
        )
        for subscriber in self.subscribers:
            try:
                subscriber(sent)
            except Exception:  # A listener's fault must not cost the user the result.
                logger.exception("a subscriber failed on %s", event)
