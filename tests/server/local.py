"""The service inside the test's process, with no worker: a batch waits until the test works on it."""

from contextlib import closing, contextmanager

import sqlalchemy as sa
from fastapi.testclient import TestClient

from evenhand.jobs.chunks import ChunkRunner
from evenhand.server.app import create_app
from evenhand.server.service import Service
from evenhand.store import keys
from evenhand.store.migrate import open_database
from evenhand.store.models import UNFINISHED, Batch


class Local(TestClient):
    def __init__(self, service, **options):
        super().__init__(create_app(service), **{"base_url": "http://localhost:8000", **options})
        self.service, self.database = service, service.database
        self.runner = ChunkRunner(service.engine, service.database)

    def work(self):
        with self.database.read() as session:
            waiting = session.scalars(sa.select(Batch).where(Batch.status.in_(UNFINISHED))).all()
        for batch in waiting:
            self.runner(batch.id, 0, batch.total)

    def key(self, role="client", rate_limit=0, name=None):
        """Headers that carry a new key."""
        with self.database.write() as session:
            return {"Authorization": f"Bearer {keys.create(session, name or role, role, rate_limit)[1]}"}

    def submit(self, texts, features=("validate",), **request):
        body = {"features": features, "documents": [{"id": at, "text": text} for at, text in enumerate(texts)]}
        answer = self.post("/v1/batches", json=body, **request)
        assert answer.status_code == 202, answer.text
        return answer.json()["id"]

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in self.service.settings.home.rglob("*") if path.is_file())


@contextmanager
def local_service(engine, **options):
    with closing(open_database(engine.settings)) as database:
        service = Service(engine, database)
        with closing(service.gatherer), Local(service, **options) as client:
            yield client
