"""A process's share of the durable work. The server has one; `evenhand worker` is one and nothing else."""

import logging
import os
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import timedelta
from itertools import count
from pathlib import Path

from dbos import DBOS
from filelock import BaseFileLock, FileLock, Timeout

from evenhand.api import Evenhand
from evenhand.jobs import workflows
from evenhand.jobs.chunks import ChunkRunner
from evenhand.jobs.erasure import erase_expired
from evenhand.jobs.heartbeat import Pulse
from evenhand.jobs.review import new_id
from evenhand.jobs.warmup import warm_up
from evenhand.store import batches, deletion
from evenhand.store.columns import now
from evenhand.store.database import StoreUnavailableError
from evenhand.store.migrate import open_database

_DISPATCH_SECONDS = 2
_TIDY_SECONDS = 60
_EXIT_SECONDS = 5

logger = logging.getLogger(__name__)


class Worker:
    """DBOS allows one to a process, and the process ends with it."""

    def __init__(
        self, runner: ChunkRunner, new_work: threading.Event | None = None, *, takes_jobs: bool = True
    ) -> None:
        """`new_work` is set when a batch is stored. Without `takes_jobs` it only queues them, for others."""
        self._takes_jobs = takes_jobs
        self._runner, self._database, self._settings = runner, runner.database, runner.engine.settings
        self._new_work = new_work or threading.Event()
        self._stopping = threading.Event()
        self._erasures = 0
        self._seat: BaseFileLock | None = None
        file = self._database.file
        self.id = self._take_seat(file) if file else f"{socket.gethostname()}-{new_id()[:8]}"
        self._pulse = Pulse(self._database, self.id, self._settings.worker_timeout_seconds)
        self._workflows = workflows.Workflows(runner)

    def __enter__(self) -> None:
        url, file = self._database.url, self._database.file
        # A file of its own, so that DBOS's polling never waits for a large batch to be stored.
        url = url.set(database=f"{file}.jobs") if file else url
        self._pulse.beat()
        DBOS(
            config={
                "name": "evenhand",
                "system_database_url": url.render_as_string(hide_password=False),
                "application_version": workflows.VERSION,
                "executor_id": self.id,
                "sys_db_pool_size": 5,
                "use_listen_notify": False,
                "log_level": "WARNING",
            }
        )
        if not self._takes_jobs:
            DBOS.listen_queues([])
        DBOS.launch()
        workflows.register_queues()
        beat_seconds = self._settings.worker_timeout_seconds / 6
        self._repeat(self._pulse.beat, beat_seconds)
        self._repeat(self._pulse.take_over, beat_seconds)
        self._repeat(self._dispatch, _DISPATCH_SECONDS, self._new_work)
        self._repeat(self._forget_erased, _DISPATCH_SECONDS)
        self._repeat(self._tidy, _TIDY_SECONDS)

    def __exit__(self, *_: object) -> None:
        """Lets the chunks in progress finish. The rest stays queued, for another worker or the next start."""
        self._stopping.set()
        self._new_work.set()
        DBOS.destroy(workflow_completion_timeout_sec=self._settings.drain_seconds)
        with suppress(StoreUnavailableError):
            self._pulse.leave()
        # Python would wait for a thread that is past the drain, however long it takes. Its chunk is done again.
        deadline = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()

    def _take_seat(self, file: Path) -> str:
        """The first name that no living process holds: a restarted server has its old one, and resumes at once."""
        for number in count():
            self._seat = FileLock(f"{file}.worker-{number}", thread_local=False)
            with suppress(Timeout):
                self._seat.acquire(blocking=False)
                break
        return f"local-{number}"

    def _dispatch(self) -> None:
        # Requests only store a batch. Queueing it from here means that no crash can fall between the two.
        with self._database.read() as session:
            due = batches.undispatched(session, now() - timedelta(seconds=self._settings.worker_timeout_seconds))
        for batch in due:
            self._workflows.dispatch(batch)
            with self._database.write() as session:
                batches.note_dispatch(session, batch.id)
        if due and self._takes_jobs:
            DBOS.wake_queue(workflows.RUNS_QUEUE)

    def _forget_erased(self) -> None:
        """Another process may have deleted a text about which this one keeps a reply."""
        with self._database.read() as session:
            erasures = deletion.erasure_count(session)
        if erasures != self._erasures:
            self._runner.engine.tools.llm.forget()
            self._erasures = erasures

    def _tidy(self) -> None:
        erase_expired(self._runner.engine, self._database)
        workflows.prune()

    def _repeat(self, chore: Callable[[], None], seconds: float, wake: threading.Event | None = None) -> None:
        def loop() -> None:
            while not self._stopping.is_set():
                try:
                    chore()
                except StoreUnavailableError as error:
                    logger.warning("Will try again: %s", error)
                except Exception:
                    if not self._stopping.is_set():
                        logger.exception("The chore %s failed", chore.__name__)
                (wake or self._stopping).wait(seconds)
                if wake:
                    wake.clear()

        threading.Thread(target=loop, name=chore.__name__, daemon=True).start()


def work(engine: Evenhand) -> None:
    """Takes jobs until SIGTERM or SIGINT."""
    with closing(open_database(engine.settings)) as database:
        warm_up(engine)
        stopped = threading.Event()
        for stopping in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stopping, lambda *_: stopped.set())
        worker = Worker(ChunkRunner(engine, database))
        with worker:
            logger.info("Ready as %s", worker.id)
            stopped.wait()
