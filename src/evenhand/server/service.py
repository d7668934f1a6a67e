"""All that the routes work with."""

import threading
from collections.abc import Callable

from fastapi.concurrency import run_in_threadpool

from evenhand.api import Evenhand
from evenhand.core.document import Document
from evenhand.core.result import Result
from evenhand.jobs.review import Plan
from evenhand.jobs.warmup import warm_up
from evenhand.server.access import Access
from evenhand.server.gatherer import Gatherer, Ticket
from evenhand.server.metrics import Metrics
from evenhand.server.planning import Planner
from evenhand.server.submission import Submission, submit
from evenhand.store import charters
from evenhand.store.database import Database
from evenhand.store.models import Batch, Origin


class Service:
    def __init__(self, engine: Evenhand, database: Database) -> None:
        self.engine, self.settings, self.database = engine, engine.settings, database
        self.metrics = Metrics()
        self.access = Access(self.settings, database)
        self.planner = Planner(engine, database)
        self.gatherer = Gatherer(engine, database, self.metrics)
        self.new_work = threading.Event()
        self.loaded = False
        self.problems: list[str] = []
        """What could not be loaded at the start."""
        self.shut_down: Callable[[], None] = lambda: None
        with database.write() as session:
            charters.adopt(session, engine.charter, from_file=self.settings.charter is not None)

    def load(self) -> None:
        self.problems = warm_up(self.engine)
        self.loaded = True

    async def review(self, plan: Plan, document: Document, owner: str | None, origin: Origin = "evenhand") -> Result:
        """Answers now. The run is stored as `owner`'s, or with None not at all."""
        return (await self.gatherer.review(Ticket(plan, [document], owner, origin)))[0]

    async def submit(self, submission: Submission) -> Batch:
        """Leaves it to the workers."""
        batch = await run_in_threadpool(submit, self.database, self.settings, submission)
        self.new_work.set()
        return batch
