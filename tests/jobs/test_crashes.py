"""Real processes, really killed."""

import json

import psycopg
import pytest
from websockets.sync.client import connect

from tests.server.processes import Process, Server, wait_until

pytestmark = pytest.mark.usefixtures("engine")

LAZY = {"disable_eager_loading": True}
TEXTS = [f"Numbat {number}." for number in range(800)]


def submit(server):
    answer = server.http.post("/v1/batch", json={"items": [{"content": text} for text in TEXTS]})
    assert answer.status_code == 202
    return answer.json()["job_id"]


def under_way(server, batch, beyond=0):
    done = wait_until(lambda: (count := server.batch(batch)["completed"]) > beyond and count, pause=0.02)
    assert done < len(TEXTS), "the batch ended before it could be interrupted"


def assert_whole(server, batch):
    assert server.finished(batch)["completed"] == len(TEXTS)
    job = server.http.get(f"/v1/batch/{batch}").json()
    assert (job["status"], job["errors"]) == ("completed", [])
    assert [answer["bias_result"]["text"] for answer in job["results"]] == TEXTS
    assert len({answer["run_id"] for answer in job["results"]}) == len(TEXTS)


def test_a_batch_on_sqlite_outlives_kill_sigterm_and_the_loss_of_its_queue(tmp_path):
    with Server(tmp_path, **LAZY) as first:
        batch = submit(first.ready())
        under_way(first, batch)
        early = first.results(batch, status="success", limit=1)[0]
        first.kill()
    with Server(tmp_path, **LAZY) as second:
        assert second.ready().batch(batch)["completed"] < len(TEXTS)
        under_way(second, batch, second.batch(batch)["completed"])
        assert second.stop() == 0
        assert "Traceback" not in second.log
    for queue in tmp_path.glob("evenhand.sqlite.jobs*"):  # As when a backup is restored.
        queue.unlink()
    with Server(tmp_path, worker_timeout_seconds=1, **LAZY) as third:
        assert_whole(third.ready(), batch)
        assert third.http.get(f"/v1/runs/{early['id']}").json() == early
        third.http.delete(f"/v1/batches/{batch}").raise_for_status()
        assert [path.name for path in tmp_path.iterdir() if b"umbat" in path.read_bytes()] == []


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    """A server that does no batch work itself, and two workers."""
    home, url = tmp_path_factory.mktemp("cluster"), postgres.new_database()
    settings = {"database_url": url, "worker_timeout_seconds": 3, "threads": 1, **LAZY}
    with (
        Server(home, "--no-worker", **settings) as server,
        Process("worker", home, **settings) as first,
        Process("worker", home, **settings) as second,
    ):
        yield server.ready(), first.ready(), second.ready(), url


def test_the_socket_follows_a_run_in_another_process(cluster):
    server = cluster[0]
    run_id = server.http.post("/v1/analyze/start", json={"content": "We want a salesman."}).json()["run_id"]
    with connect(server.socket_url(run_id), proxy=None) as socket:
        events = [json.loads(message) for message in socket]
    assert (events[0]["event"], events[-1]["event"]) == ("workflow_start", "analysis_complete")


def test_a_dead_workers_jobs_are_taken_over(cluster, postgres):
    server, doomed, survivor, url = cluster
    doomed_id = doomed.logged(r"Ready as (\S+)\n")[1]
    batch = submit(server)
    with psycopg.connect(url, autocommit=True) as connection:
        held = "SELECT 1 FROM dbos.workflow_status WHERE status = 'PENDING' AND executor_id = %s"

        def caught_at_work():
            doomed.freeze()
            return connection.execute(held, [doomed_id]).fetchone() or doomed.thaw()

        wait_until(caught_at_work)
    doomed.kill()
    assert_whole(server, batch)
    assert f"Taking over the jobs of {doomed_id}" in server.log + survivor.log
    assert "Numbat" in postgres.dump(url)
    server.http.delete(f"/v1/batches/{batch}").raise_for_status()
    assert "umbat" not in postgres.dump(url)


def test_a_database_that_goes_away_gives_503_and_then_the_batch_goes_on(cluster, postgres):
    server, _, worker, _ = cluster
    batch = submit(server)
    under_way(server, batch)
    postgres.stop()
    try:
        for answer in (
            server.http.get("/ready"),
            server.http.get(f"/v1/batch/{batch}"),
            server.http.post("/v1/analyze", json={"content": "Numbat."}),
            server.http.post("/v1/batch", json={"items": [{"content": "Numbat."}]}),
        ):
            assert (answer.status_code, answer.headers["retry-after"]) == (503, "5")
        assert server.http.get("/v1/health").status_code == 200
        assert server.http.post("/v1/moderations", json={"input": "Numbat."}).status_code == 200
        assert "evenhand_database_up 0.0" in server.http.get("/metrics").text
    finally:
        postgres.start()
    assert server.http.get("/ready").status_code == 200
    assert_whole(server, batch)
    assert worker.stop() == 0
    assert "umbat" not in server.log + worker.log
