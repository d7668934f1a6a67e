"""Decides when a provider may be called: how many at once, how often, and not at all while it is down."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from evenhand.tools.llm.protocol import ProviderError

_FAILURES_TO_OPEN = 3
_FIRST_REST, _LONGEST_REST = 15.0, 300.0
_TRIAL_PATIENCE = 5.0


class Gate:
    """One for each provider, shared by every thread."""

    def __init__(self, concurrency: int, interval: float) -> None:
        self._places = threading.BoundedSemaphore(concurrency)
        self._interval = interval
        self._lock = threading.Condition()
        self._next_turn = self._paused_until = self._resting_until = self._trial_until = 0.0
        self._failures = 0
        self._rest = _FIRST_REST
        self._last_error = ""

    @contextmanager
    def place(self) -> Iterator[None]:
        """Holds a place for one question. After a few in a row have failed, the next ones fail at once for a while."""
        with self._places:
            self._admit()
            try:
                yield
            except ProviderError as error:
                self._record(error if error.outage else None)
                raise
            self._record(None)

    def check(self) -> None:
        """Raises if the provider is being left alone. A trial is waited for, so that a batch gains from its success."""
        with self._lock:
            self._lock.wait_for(lambda: not self._trial_until, self._trial_until - time.monotonic())
            if time.monotonic() < self._resting_until:
                raise ProviderError(self._last_error)

    def pause(self, seconds: float) -> None:
        """The provider asked for this, so it holds for every thread."""
        with self._lock:
            self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def wait_turn(self, patience: float) -> float:
        """Sleeps until a request may go. Returns the part of the wait that was our own rate limit's."""
        started, queued = time.monotonic(), 0.0
        while True:
            with self._lock:
                now = time.monotonic()
                paused, turn = self._paused_until - now, self._next_turn - now
                if paused > 0 and paused > patience - (now - started - queued):
                    raise ProviderError("it is rate limited, and asks for a wait that is past the deadline")
                if paused <= 0 and turn <= 0:
                    self._next_turn = now + self._interval
                    return queued
            queued += max(0.0, turn - max(0.0, paused))
            time.sleep(max(paused, turn))

    def _admit(self) -> None:
        with self._lock:
            self.check()
            if self._failures >= _FAILURES_TO_OPEN:  # This question is the trial, and the others stay out.
                self._rest = min(2 * self._rest, _LONGEST_REST)
                self._resting_until = time.monotonic() + self._rest
                self._trial_until = time.monotonic() + _TRIAL_PATIENCE

    def _record(self, outage: ProviderError | None) -> None:
        with self._lock:
            self._trial_until = 0.0
            self._lock.notify_all()
            if outage is None:
                self._failures, self._rest, self._resting_until = 0, _FIRST_REST, 0.0
                return
            self._failures, self._last_error = self._failures + 1, str(outage)
            if self._failures >= _FAILURES_TO_OPEN:
                self._resting_until = time.monotonic() + self._rest
