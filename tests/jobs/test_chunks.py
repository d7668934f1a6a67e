from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest


class Death(BaseException):
    """Passes every handler, as the end of a process would."""


class Poisoned:
    def __init__(self, splitter):
        self._splitter = splitter

    def split(self, texts):
        if any("poison" in text for text, _ in texts):
            raise Death
        return self._splitter.split(texts)


def results(api, batch):
    return api.get(f"/v1/batches/{batch}/results").json()["items"]


def test_work_done_twice_at_once_counts_once(serve, database_url):
    api = serve(database_url=database_url)
    texts = [f"Bench {number}." for number in range(20)]
    batch = api.submit(texts)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: api.runner(batch, 0, 20), range(3)))
    state = api.get(f"/v1/batches/{batch}").json()
    assert (state["status"], state["completed"]) == ("completed", 20)
    assert [item["result"]["text"] for item in results(api, batch)] == texts


def test_a_bad_item_fails_alone_and_odd_characters_survive(serve, database_url):
    api = serve(database_url=database_url, max_text_bytes=100)
    batch = api.submit(["Benches.", "", "x" * 101, "A nul \0 and an emoji 🙂."])
    api.work()
    items = results(api, batch)
    assert [item["status"] for item in items] == ["success", "failed", "failed", "success"]
    assert "over the limit" in items[2]["result"]["errors"][0]
    assert items[3]["result"]["text"] == "A nul \0 and an emoji 🙂."
    assert api.get(f"/v1/batches/{batch}").json()["failed"] == 2
    assert api.get(f"/v1/batches/{batch}/results", params={"search": "nul \0"}).status_code == 200


def test_an_item_that_keeps_killing_its_worker_is_given_up_alone(serve, engine):
    api = serve({"sentences": Poisoned(engine.tools.sentences)})
    batch = api.submit(["Benches.", "Some poison.", "Trees."])
    for _ in range(6):
        with pytest.raises(Death):
            api.work()
    api.work()
    items = results(api, batch)
    assert [item["status"] for item in items] == ["success", "failed", "success"]
    assert "stopped 6 times" in items[1]["result"]["errors"][0]


@pytest.mark.parametrize(("method", "suffix"), [("POST", "/cancel"), ("DELETE", "")])
def test_a_chunk_in_progress_keeps_nothing_once_its_batch_is_cancelled_or_deleted(serve, method, suffix):
    api = serve()
    batch = api.submit(["Benches.", "Trees."])
    interruptions = [lambda: api.request(method, f"/v1/batches/{batch}{suffix}")]
    replace(api.runner, give_way=lambda: interruptions and interruptions.pop()())(batch, 0, 2)
    assert not interruptions
    assert b"workflow_start" not in api.stored_bytes()


def test_a_batch_keeps_the_charter_that_it_was_sent_with(serve):
    api = serve()
    before = api.get("/v1/charters/default").json()["version"]
    batch = api.submit(["Benches."])
    api.put("/v1/charters/default", json={"content": {"name": "New", "community": "a club", "subject": "Chess."}})
    api.work()
    assert results(api, batch)[0]["result"]["metadata"]["versions"]["charter"] == before
