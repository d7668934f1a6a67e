from datetime import timedelta

import sqlalchemy as sa

from evenhand.jobs.erasure import erase_expired
from evenhand.store.columns import now
from evenhand.store.models import Batch, Events, Run, Upload
from evenhand.tools.masking.protocol import Masked
from tests.llm.mock_server import MockServer


def count(api, table):
    with api.database.read() as session:
        return session.scalar(sa.select(sa.func.count()).select_from(table))


def test_deleting_leaves_no_row_and_spares_the_others(serve, database_url):
    api = serve(database_url=database_url)
    kept = api.post("/v1/features/validate", json={"text": "More benches."}).json()["metadata"]["run_id"]
    direct = api.post("/v1/features/bias", json={"text": "A young team."}).json()["metadata"]["run_id"]
    started = api.post("/v1/runs", json={"feature": "bias", "text": "A young team."}).json()["id"]
    file = {"file": ("rows.jsonl", b'{"text": "More trees."}\n')}
    batch = api.post("/v1/batches/upload", files=file, data={"features": "validate"}).json()["id"]
    api.work()
    for path in (f"/v1/runs/{direct}", f"/v1/runs/{started}", f"/v1/batches/{batch}"):
        assert api.delete(path).status_code == 204
        assert api.get(path).status_code == api.delete(path).status_code == 404
    assert [count(api, table) for table in (Run, Events, Batch, Upload)] == [1, 1, 0, 0]
    assert api.get(f"/v1/runs/{kept}/events").json()[0]["event"] == "workflow_start"


def test_a_deleted_text_is_in_no_file(serve):
    api = serve()
    long = "The quokka wants benches. " * 400
    run = api.post("/v1/features/validate", json={"text": long}).json()["metadata"]["run_id"]
    batch = api.submit([f"A wombat, number {number}." for number in range(40)])
    api.work()
    assert b"quokka" in api.stored_bytes()
    api.delete(f"/v1/runs/{run}")
    assert b"quokka" not in api.stored_bytes()
    assert b"wombat" in api.stored_bytes()
    api.delete(f"/v1/batches/{batch}")
    assert b"wombat" not in api.stored_bytes()


def test_events_that_are_shared_go_with_the_last_of_their_runs(serve):
    api = serve()
    items = [{"id": str(number), "title": "", "body": "More benches."} for number in range(2)]
    results = api.post("/api/v1/validate/batch", json={"items": items}).json()["results"]
    first, second = (result["metadata"]["run_id"] for result in results)
    api.delete(f"/v1/runs/{first}")
    assert len(api.get(f"/v1/runs/{second}/events").json()) > 5
    api.delete(f"/v1/runs/{second}")
    assert count(api, Events) == 0


def age(api, days):
    then = now() - timedelta(days=days)
    with api.database.write() as session:
        for table in (Run, Batch):
            session.execute(sa.update(table).values(created_at=then))
            session.execute(sa.update(table).where(table.finished_at.is_not(None)).values(finished_at=then))


def test_retention_removes_what_finished_long_ago_and_nothing_else(serve, database_url):
    api = serve(database_url=database_url, retention_days=7)
    api.post("/v1/features/bias", json={"text": "Old."})
    api.submit(["Old too."])
    api.submit(["And this."])
    api.work()
    waiting = api.submit(["Old, but never reviewed."])
    age(api, 8)
    api.post("/v1/features/bias", json={"text": "New."})
    erase_expired(api.service.engine, api.database)
    assert [run["result"]["text"] for run in api.get("/v1/runs").json()["items"]] == ["New."]
    assert [batch["id"] for batch in api.get("/v1/batches").json()["items"]] == [waiting]


def test_no_retention_keeps_everything(serve):
    api = serve(retention_days=0)
    api.post("/v1/features/bias", json={"text": "Old."})
    age(api, 5000)
    erase_expired(api.service.engine, api.database)
    assert count(api, Run) == 1


class NothingToMask:
    def mask(self, documents):
        return [Masked(list(texts), {}, None) for texts in documents]


def test_deleting_empties_the_cache_of_replies(serve):
    with MockServer({"findings": []}) as provider:
        api = serve({"masking": NothingToMask()}, bias_evaluator_min_score=0, **provider.settings("openai"))

        def review():
            result = api.post("/v1/features/bias", json={"text": "More benches."}).json()
            assert result["errors"] == []
            return result["metadata"]["run_id"]

        review()
        run_id = review()
        assert len(provider.requests) == 1
        api.delete(f"/v1/runs/{run_id}")
        review()
        assert len(provider.requests) == 2
