"""Reviews waiting requests together, off the event loop: the encoder is several times faster on a batch."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from evenhand.api import Evenhand
from evenhand.core.document import Document
from evenhand.core.result import Result
from evenhand.jobs.review import Plan, is_slow, new_id, review
from evenhand.server.errors import BusyError
from evenhand.server.metrics import Metrics
from evenhand.store.database import Database
from evenhand.store.models import Origin
from evenhand.store.runs import add_events, add_runs
from evenhand.store.summary import document_columns, result_columns

Read = TypeVar("Read")

QUICK_THREADS = 3
"""With fewer, the encoder idles whenever they are all building results or waiting for the database."""

_GATHERED_FEATURES = ("bias", "validate", "classify", "anonymize", "correct", "risk")
# Small enough that, under load, the next batch is already waiting when one ends.
_MOST_GATHERED = 32
_SLOW_WEIGHT = 16
_GIVE_WAY_SECONDS = 0.05


@dataclass(eq=False)
class Ticket:
    """One request's documents."""

    plan: Plan
    documents: Sequence[Document]
    owner: str | None
    """Whose runs they are stored as. With None, nothing is stored."""
    origin: Origin = "evenhand"
    future: Future[list[Result]] = field(default_factory=Future)

    @property
    def weight(self) -> int:
        return sum(_SLOW_WEIGHT if is_slow(document) else 1 for document in self.documents)

    def goes_with(self, other: "Ticket") -> bool:
        return self.plan.steps == other.plan.steps and self.plan.charter is other.plan.charter


class Gatherer:
    """Nothing waits for company: whatever arrived while the last batch ran makes the next."""

    def __init__(self, engine: Evenhand, database: Database, metrics: Metrics) -> None:
        self._engine, self._database, self._metrics = engine, database, metrics
        # Apart, so that neither a book nor a slow provider holds up the short texts.
        self._quick = ThreadPoolExecutor(QUICK_THREADS, "quick")
        self._heavy = ThreadPoolExecutor(2, "heavy")
        self._remote = ThreadPoolExecutor(32, "remote")
        self._files = ThreadPoolExecutor(4, "files")
        self._changed = threading.Condition()
        self._waiting: list[Ticket] = []
        self._held = self._quick_tickets = 0
        self._seconds_each = 0.01
        metrics.waiting.set_function(lambda: self._held)

    async def review(self, ticket: Ticket) -> list[Result]:
        lane = self._lane(ticket)
        self._hold(ticket.weight)
        ticket.future.set_running_or_notify_cancel()  # A caller that leaves cannot cancel the others' batch.
        if lane is self._quick:
            with self._changed:
                self._waiting.append(ticket)
                self._quick_tickets += 1
            lane.submit(self._gather)
        else:
            lane.submit(self._serve, [ticket])
        return await asyncio.wrap_future(ticket.future)

    async def read(self, reader: Callable[..., Read], *arguments: object) -> Read:
        """Reads a file, which takes seconds a page if it is a scan, within the same bounds."""
        self._hold(_SLOW_WEIGHT)
        try:
            return await asyncio.wrap_future(self._files.submit(reader, *arguments))
        finally:
            self._release(_SLOW_WEIGHT)

    def give_way(self) -> None:
        """Holds the calling thread while short requests are being answered, but never for long."""
        with self._changed:
            self._changed.wait_for(lambda: not self._quick_tickets, _GIVE_WAY_SECONDS)

    def close(self) -> None:
        for lane in (self._quick, self._heavy, self._remote, self._files):
            lane.shutdown(wait=False, cancel_futures=True)

    def _hold(self, weight: int) -> None:
        with self._changed:
            if self._held and self._held + weight > self._engine.settings.max_waiting_requests:
                raise BusyError("too many requests are waiting", math.ceil(self._held * self._seconds_each))
            self._held += weight

    def _release(self, weight: int) -> None:
        with self._changed:
            self._held -= weight

    def _lane(self, ticket: Ticket) -> ThreadPoolExecutor:
        feature, options = ticket.plan.steps[0]
        if self._engine.tools.llm.using(options.get("provider")).enabled:
            return self._remote
        if feature == "correct" and self._engine.settings.languagetool_url:
            return self._remote
        light = ticket.weight == len(ticket.documents) <= _MOST_GATHERED
        # A draft charter's categories have to be learnt first, which takes seconds.
        draft = ticket.plan.charter_id is None and ticket.plan.charter is not self._engine.charter
        return self._quick if light and not draft and feature in _GATHERED_FEATURES else self._heavy

    def _gather(self) -> None:
        tickets: list[Ticket] = []
        room = _MOST_GATHERED
        with self._changed:
            for ticket in self._waiting:
                if len(ticket.documents) <= room and ticket.goes_with(self._waiting[0]):
                    tickets.append(ticket)
                    room -= len(ticket.documents)
            self._waiting = [ticket for ticket in self._waiting if ticket not in tickets]
        if not tickets:
            return
        started = time.monotonic()
        self._serve(tickets)
        with self._changed:
            self._seconds_each += 0.2 * ((time.monotonic() - started) / (_MOST_GATHERED - room) - self._seconds_each)
            self._quick_tickets -= len(tickets)
            self._changed.notify_all()

    def _serve(self, tickets: list[Ticket]) -> None:
        try:
            outcomes = self._outcomes(tickets)
        except Exception as error:
            outcomes = [error] * len(tickets)
        self._release(sum(ticket.weight for ticket in tickets))
        for ticket, outcome in zip(tickets, outcomes, strict=True):
            if isinstance(outcome, Exception):
                ticket.future.set_exception(outcome)
            else:
                ticket.future.set_result(outcome)

    def _outcomes(self, tickets: list[Ticket]) -> list[list[Result] | Exception]:
        plan, trace_id = tickets[0].plan, new_id()
        events: list[dict[str, Any]] = []
        documents = [(new_id(), document) for ticket in tickets for document in ticket.documents]
        listener = events.append if any(ticket.owner is not None for ticket in tickets) else None
        reviewed = (by_name[plan.feature] for by_name in review(self._engine, plan, documents, trace_id, listener))
        answers = [(ticket, [next(reviewed) for _ in ticket.documents]) for ticket in tickets]
        self._metrics.count(plan.feature, [result for _, results in answers for result in results])
        rows = [
            _row(ticket, document, result, trace_id)
            for ticket, results in answers
            if ticket.owner is not None
            for document, result in zip(ticket.documents, results, strict=True)
        ]
        try:
            if rows:
                with self._database.write() as session:
                    add_runs(session, rows)
                    add_events(session, trace_id, events)
        except Exception as error:  # Those who store nothing do not need the database.
            return [results if ticket.owner is None else error for ticket, results in answers]
        return [results for _, results in answers]


def _row(ticket: Ticket, document: Document, result: Result, trace_id: str) -> dict[str, Any]:
    return {
        "id": result.metadata.run_id,
        "single": True,
        "owner": ticket.owner,
        "origin": ticket.origin,
        "feature": ticket.plan.feature,
        "steps": ticket.plan.steps,
        "charter_id": ticket.plan.charter_id,
        "trace_id": trace_id,
        **document_columns(document),
        **result_columns({ticket.plan.feature: result}),
    }
