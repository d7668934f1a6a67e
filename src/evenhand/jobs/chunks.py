"""Reviews a stretch of a batch. It can be done again, or twice at once, with no harm."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from evenhand.api import Evenhand
from evenhand.core.errors import describe
from evenhand.core.result import Result
from evenhand.jobs.charters import stored_charter
from evenhand.jobs.review import Plan, is_slow, new_id, review
from evenhand.store import batches
from evenhand.store.database import Database, StoreUnavailableError
from evenhand.store.models import Run
from evenhand.store.runs import add_events
from evenhand.store.summary import failed_results, result_columns, stored_document

# A document that brings its worker down is first tried apart from its neighbours, then given up.
_ATTEMPTS_TOGETHER = 3
_MOST_ATTEMPTS = 6

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ChunkRunner:
    engine: Evenhand
    database: Database
    give_way: Callable[[], object] = lambda: None
    """Called often during a batch's work, so that a server can put waiting callers first."""

    def __call__(self, batch_id: str, start: int, end: int) -> None:
        with self.database.read() as session:
            runs = batches.pending_runs(session, batch_id, start, end)
        for group in _groups(runs):
            with self.database.write() as session:
                if not batches.begin(session, batch_id, [run.id for run in group]):
                    return
            self._run(batch_id, group)

    def _run(self, batch_id: str, runs: Sequence[Run]) -> None:
        first = runs[0]
        trace_id = first.trace_id or new_id()
        events: list[dict[str, Any]] = []

        def on_event(event: dict[str, Any]) -> None:
            if first.single:  # Somebody may be watching, from any process.
                with self.database.write() as session:
                    if batches.unfinished(session, batch_id):
                        add_events(session, trace_id, [event])
            else:
                events.append(event)
                self.give_way()

        reviewed = self._review(runs, trace_id, on_event)
        rows = [
            {"id": run.id, "trace_id": trace_id, **result_columns(results)}
            for run, results in zip(runs, reviewed, strict=True)
        ]
        with self.database.write() as session:
            if batches.finish(session, batch_id, rows) and events:
                add_events(session, trace_id, events)

    def _review(
        self, runs: Sequence[Run], trace_id: str, on_event: Callable[[dict[str, Any]], None]
    ) -> list[dict[str, Result]]:
        first = runs[0]
        if first.attempts >= _MOST_ATTEMPTS:
            return [failed_results(first, f"the worker stopped {first.attempts} times while it reviewed this document")]
        try:
            plan = Plan(first.steps, stored_charter(self.database, first.charter_id), first.charter_id)
            return review(self.engine, plan, [(run.id, stored_document(run)) for run in runs], trace_id, on_event)
        except StoreUnavailableError:
            raise
        except Exception as error:  # Such as a feature that this worker lacks. The batch must still end.
            logger.exception("A part of batch %s failed", first.batch_id)
            return [failed_results(run, describe(error)) for run in runs]


def _groups(runs: Sequence[Run]) -> Iterator[list[Run]]:
    def likeness(run: Run) -> str:
        alone = run.attempts >= _ATTEMPTS_TOGETHER or is_slow(stored_document(run))
        return run.id if alone else repr((run.steps, run.charter_id))

    return (list(group) for _, group in groupby(sorted(runs, key=likeness), key=likeness))
