"""One question put to one provider: requests are retried, and a bad reply is asked for once more."""

import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt, wait_random_exponential

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.events import Emitter, EventName, Level
from evenhand.tools.llm.lines import Line
from evenhand.tools.llm.protocol import Call, Completion, Message, ProviderError
from evenhand.tools.llm.replies import BadReplyError

Reply = TypeVar("Reply")

_BACK_OFF = wait_random_exponential(multiplier=0.5, min=0.2, max=8)


class Reporter:
    """Calls run side by side, but a run's subscribers hear one event at a time."""

    def __init__(self, events: Emitter | None) -> None:
        self._events, self._lock = events, threading.Lock()

    def emit(self, event: EventName, message: str, level: Level = "info", **context: Any) -> None:
        if self._events:
            with self._lock:
                self._events.emit(event, message, level, **context)


class Exchange:
    def __init__(self, line: Line, reporter: Reporter) -> None:
        self._line, self._reporter = line, reporter
        self._ends = 0.0
        self.tokens_used = 0

    def run(self, call: Call, read: Callable[[Completion], Reply], mask: Callable[[str], str]) -> tuple[Reply, str]:
        """The value and the reply that it was read from. Raises `ProviderError`."""
        # Loading an SDK is slow, and is no part of the provider's time.
        getattr(self._line.provider, "prepare", lambda: None)()
        with self._line.gate.place():
            self._ends = time.monotonic() + self._line.deadline
            completion = self._persist(call)
            try:
                return read(completion), completion.text
            except BadReplyError as fault:
                completion = self._persist(_corrected(call, mask(str(fault)), completion))
            try:
                return read(completion), completion.text
            except BadReplyError as fault:
                raise ProviderError(f"{fault}, on a second try too", outage=False) from fault

    def _persist(self, call: Call) -> Completion:
        retrying = Retrying(
            retry=retry_if_exception(lambda error: isinstance(error, ProviderError) and error.transient),
            stop=stop_after_attempt(self._line.retries + 1),
            wait=self._back_off,
            reraise=True,
        )
        return retrying(self._request, call)

    def _back_off(self, state: RetryCallState) -> float:
        told = state.outcome and getattr(state.outcome.exception(), "retry_after", None)
        return 0.0 if told else max(0.0, min(_BACK_OFF(state), self._ends - time.monotonic()))

    def _request(self, call: Call) -> Completion:
        line = self._line
        self._ends += line.gate.wait_turn(self._ends - time.monotonic())
        started = time.monotonic()
        if started >= self._ends:
            raise ProviderError("it gave no answer before the deadline")
        about = {"model": line.model, "provider": line.name, "prompt": call.prompt, "call_id": uuid.uuid4().hex}
        settings = {"temperature": call.temperature, "max_tokens": call.max_tokens}
        self._reporter.emit("llm_call_start", f"Asking {line.name}", "info", **about, **settings)
        completion, failure = Completion(""), None
        try:
            completion = self._complete(replace(call, timeout=min(line.timeout, self._ends - started)))
        except ProviderError as error:
            failure = error
            line.gate.pause(error.retry_after or 0)
        used = completion.input_tokens + completion.output_tokens
        self.tokens_used += used
        self._reporter.emit(
            "llm_call_end",
            f"{line.name} failed: {failure}" if failure else f"{line.name} answered",
            "error" if failure else "info",
            **about,
            tokens_used=used,
            input_tokens=completion.input_tokens,
            output_tokens=completion.output_tokens,
            duration_ms=round((time.monotonic() - started) * 1000, 3),
        )
        if failure:
            raise failure
        return completion

    def _complete(self, call: Call) -> Completion:
        try:
            reply = self._line.provider.complete(call)
        except ProviderError:
            raise
        except ToolUnavailableError as error:
            raise ProviderError(str(error)) from error
        except Exception as error:  # A user's provider can raise anything, and its message may quote the text.
            raise ProviderError(f"it raised {type(error).__name__}") from error
        if not isinstance(reply, Completion | str):
            raise ProviderError(f"it returned a {type(reply).__name__}, not a string")
        return Completion(reply) if isinstance(reply, str) else reply


def _corrected(call: Call, fault: str, completion: Completion) -> Call:
    *earlier, last = call.messages
    wanted = "one complete JSON object that fits the schema, and nothing else" if call.schema else "a complete answer"
    brevity = " Keep it short." if completion.finish == "length" else ""
    note = f"\n\nYour last reply could not be used: {fault}. Give {wanted}.{brevity}"
    return replace(call, messages=[*earlier, Message(last.role, last.content + note)])
