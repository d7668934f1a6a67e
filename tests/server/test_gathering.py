import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from evenhand.server.gatherer import QUICK_THREADS
from evenhand.tools.llm.fake import FakeProvider
from tests.server.processes import wait_until


class Gated:
    """The real encoder, which holds any call that has the word `wait` until the gate opens."""

    def __init__(self, encoder):
        self._encoder, self.version, self.thresholds = encoder, encoder.version, encoder.thresholds
        self.gate, self.calls = threading.Event(), []

    def read(self, passages):
        self.calls.append(list(passages))
        if any("wait" in passage for passage in passages):
            self.gate.wait(60)
        return self._encoder.read(passages)


@pytest.fixture
def encoder(engine):
    return Gated(engine.tools.encoder)


@pytest.fixture
def pool(encoder):
    with ThreadPoolExecutor(16) as pool:
        yield pool
        encoder.gate.set()


def review(api, text, **more):
    return api.post("/v1/features/validate", json={"text": text, **more})


def occupy(api, pool, encoder):
    """Keeps all the threads busy."""
    for number in range(QUICK_THREADS):
        pool.submit(review, api, f"Please wait {number}.")
        wait_until(lambda number=number: [f"Please wait {number}."] in encoder.calls)


def held(api, count):
    wait_until(lambda: f"evenhand_waiting_documents {count}.0" in api.get("/metrics").text)


def test_waiting_requests_share_one_pass_and_each_has_its_own_run(serve, encoder, pool):
    api = serve({"encoder": encoder})
    occupy(api, pool, encoder)
    texts = [f"Bench {number}." for number in range(8)]
    answers = [pool.submit(review, api, text) for text in texts]
    unstored = pool.submit(review, api, "A potoroo.", store=False)
    held(api, QUICK_THREADS + 9)
    encoder.gate.set()
    results = [answer.result().json() for answer in answers]
    assert sorted([*texts, "A potoroo."]) in map(sorted, encoder.calls)
    assert [result["text"] for result in results] == texts
    assert len({result["metadata"]["run_id"] for result in results}) == 8
    for result in results:
        run_id = result["metadata"]["run_id"]
        events = api.get(f"/v1/runs/{run_id}/events").json()
        assert {event["run_id"] for event in events} == {run_id}
        assert (events[0]["event"], events[-1]["context"]["result"]) == ("workflow_start", result)
    assert unstored.result().status_code == 200
    assert b"potoroo" not in api.stored_bytes()


def test_a_full_queue_is_429_until_it_has_room(serve, encoder, pool):
    api = serve({"encoder": encoder}, max_waiting_requests=QUICK_THREADS)
    occupy(api, pool, encoder)
    refused = review(api, "Benches.")
    assert (refused.status_code, int(refused.headers["retry-after"]) >= 1) == (429, True)
    encoder.gate.set()
    held(api, 0)
    assert review(api, "Benches.").status_code == 200


def test_neither_a_batch_nor_long_texts_hold_up_a_short_one(serve, encoder, pool):
    api = serve({"encoder": encoder})
    api.submit(["Please wait."])
    slow = [pool.submit(api.work), *(pool.submit(review, api, "wait" + " " * 30_000) for _ in range(2))]
    wait_until(lambda: sum("wait" in call[0] for call in encoder.calls) == 3)
    assert review(api, "Benches.").status_code == 200
    assert not any(work.done() for work in slow)


def test_the_socket_sends_every_kind_of_event_as_it_happens(serve, encoder, pool):
    provider = FakeProvider(trusted=True, bias_critic=[{"completeness": 0, "suggested_changes": ["Look again."]}])
    api = serve({"encoder": encoder, "llm": provider})
    run_id = api.post("/v1/runs", json={"feature": "bias", "text": "Please wait for a young salesman."}).json()["id"]
    with api.websocket_connect(f"ws://localhost/v1/stream/{run_id}") as socket:
        working = pool.submit(api.work)
        events = [socket.receive_json()]
        while events[-1]["context"].get("tool_name") != "encoder.read":
            events.append(socket.receive_json())
        assert not working.done()
        encoder.gate.set()
        while events[-1]["event"] not in ("analysis_complete", "analysis_error"):
            events.append(socket.receive_json())
        assert socket.receive()["type"] == "websocket.close"
    assert {event["event"] for event in events} == {
        *("workflow_start", "phase_transition", "tool_call_start", "tool_call_end"),
        *("llm_call_start", "llm_call_end", "refinement_start", "analysis_complete"),
    }
    assert "salesman" not in str(events[:-1])
