"""Shows that this worker lives, and takes over from those that do not."""

import logging
import time

import sqlalchemy as sa
from dbos import DBOS

from evenhand.jobs.review import new_id
from evenhand.store.database import Database
from evenhand.store.models import Heartbeat

logger = logging.getLogger(__name__)


class Pulse:
    """Taking over from a worker that was only slow does no harm: a result is kept once."""

    def __init__(self, database: Database, worker_id: str, timeout: float) -> None:
        self._database, self._worker_id, self._timeout = database, worker_id, timeout
        self._last_seen: dict[str, tuple[str, float]] = {}

    def beat(self) -> None:
        with self._database.write() as session:
            session.merge(Heartbeat(worker_id=self._worker_id, beat=new_id()))

    def leave(self) -> None:
        self._remove({self._worker_id})

    def take_over(self) -> None:
        # Listed before the heartbeats are read, so that a worker that has just joined is not taken for dead.
        pending = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        busy = {workflow.executor_id for workflow in pending if workflow.executor_id}
        silent = self._silent_workers()
        alive = {self._worker_id, *(self._last_seen.keys() - silent)}
        if dead := sorted(busy - alive):
            logger.warning("Taking over the jobs of %s", ", ".join(dead))
            DBOS.recover_workflows(dead)
        if silent:
            self._remove(silent)

    def _silent_workers(self) -> set[str]:
        with self._database.read() as session:
            beats = {row.worker_id: row.beat for row in session.scalars(sa.select(Heartbeat))}
        moment, before = time.monotonic(), self._last_seen
        self._last_seen = {
            worker: before[worker] if worker in before and before[worker][0] == beat else (beat, moment)
            for worker, beat in beats.items()
        }
        return {worker for worker, (_, since) in self._last_seen.items() if moment - since > self._timeout}

    def _remove(self, workers: set[str]) -> None:
        with self._database.write() as session:
            session.execute(sa.delete(Heartbeat).where(Heartbeat.worker_id.in_(workers)))
