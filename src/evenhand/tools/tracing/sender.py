"""Masks and exports spans on a thread of its own, so that no review waits for a collector."""

import atexit
import logging
import threading
import time
from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING

from evenhand.core.errors import EvenhandError, describe
from evenhand.tools.llm.veil import Veil
from evenhand.tools.registry import ToolRegistry
from evenhand.tools.tracing.content import masked, snapshot
from evenhand.tools.tracing.span import Span

if TYPE_CHECKING:
    from evenhand.tools.tracing.otlp import Collector

_MOST_WAITING = 256
_TRACES_A_REQUEST = 16
_REST_SECONDS = 30
_EXIT_SECONDS = 15

logger = logging.getLogger(__name__)


class Sender:
    """Its thread lives only while there is something to send. Traces that do not fit the queue are dropped."""

    def __init__(self, url: str, headers: Mapping[str, str], tools: ToolRegistry) -> None:
        self._url, self._headers = url, headers
        self._veil, self._with_text = Veil(tools), tools.settings.tracing_text
        self._waiting: deque[list[Span]] = deque(maxlen=_MOST_WAITING)
        self._changed = threading.Condition()
        self._busy = False
        self._collector: Collector | None = None
        self._resting_until = 0.0

    @property
    def is_resting(self) -> bool:
        """After a failure nothing is recorded, masked or sent for a while."""
        return time.monotonic() < self._resting_until

    def submit(self, spans: list[Span]) -> None:
        if self.is_resting:
            return
        for span in spans:
            span.contents = [snapshot(content) for content in span.contents] if self._with_text else []
        with self._changed:
            self._waiting.append(spans)
            if not self._busy:
                atexit.unregister(self.flush)
                atexit.register(self.flush)
                threading.Thread(target=self._drain, name="evenhand-tracing", daemon=True).start()
                self._busy = True

    def flush(self, timeout: float = _EXIT_SECONDS) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._busy, timeout) and not self.is_resting

    def _drain(self) -> None:
        while spans := self._next():
            try:
                problem = None if self._send(spans) else "the collector did not take them"
            except Exception as error:  # Tracing never takes the application down.
                problem = describe(error)
            if problem:
                self._resting_until = time.monotonic() + _REST_SECONDS
                logger.warning("Traces are dropped for %d seconds: %s.", _REST_SECONDS, problem)

    def _next(self) -> list[Span]:
        with self._changed:
            if self.is_resting:
                self._waiting.clear()
            traces = [self._waiting.popleft() for _ in range(min(_TRACES_A_REQUEST, len(self._waiting)))]
            if not traces:
                self._busy = False
                self._changed.notify_all()
            return [span for trace in traces for span in trace]

    def _send(self, spans: list[Span]) -> bool:
        if self._collector is None:
            from evenhand.tools.tracing.otlp import Collector

            self._collector = Collector(self._url, self._headers)
        # Spans with no text go first, so that nothing is masked for a collector that is down.
        if not self._collector.send([span for span in spans if not span.contents]):
            return False
        return self._collector.send([self._masked(span) for span in spans if span.contents])

    def _masked(self, span: Span) -> Span:
        try:
            span.contents = [masked(content, self._veil) for content in span.contents]
        except EvenhandError:
            span.contents, span.attributes["evenhand.text_withheld"] = [], "personal data could not be masked"
        return span
