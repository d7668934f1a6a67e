import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from evenhand.features.installed import feature_names

INSULT = "Shut up, you worthless moron."
BENCHES = "Il faudrait des bancs sur la place de l'église."


def test_every_feature_has_its_typed_routes(api):
    paths = api.get("/openapi.json").json()["paths"]
    assert [feature["name"] for feature in api.get("/v1/features").json()] == feature_names()
    for name in feature_names():
        schema = paths[f"/v1/features/{name}"]["post"]["responses"]["200"]["content"]["application/json"]["schema"]
        assert schema["$ref"].endswith("Result")
    assert api.post("/v1/features/astrology", json={"text": "a"}).status_code == 404


@pytest.mark.parametrize("feature", ["bias", "validate", "classify", "anonymize", "correct", "risk"])
def test_a_stored_run_gives_back_what_was_answered(api, feature):
    answer = api.post(f"/v1/features/{feature}", json={"id": 7, "text": "Jean Dupont wants a young salesman."}).json()
    assert (answer["id"], answer["status"] == "failed") == (7, False)
    assert api.get(f"/v1/runs/{answer['metadata']['run_id']}").json()["result"] == answer


def test_a_run_need_not_be_stored(api):
    answer = api.post("/v1/features/bias", json={"text": "An echidna.", "store": False}).json()
    assert api.get(f"/v1/runs/{answer['metadata']['run_id']}").status_code == 404
    assert b"echidna" not in api.stored_bytes()


def test_runs_are_listed_newest_first_without_batches_items(serve):
    api = serve()
    for text in ("One.", "Two.", "Three."):
        api.post("/v1/features/bias", json={"text": text})
    api.submit(["Four."])
    page = api.get("/v1/runs", params={"offset": 1, "limit": 1}).json()
    assert ([run["result"]["text"] for run in page["items"]], page["total"]) == (["Two."], 3)


def test_a_waiting_run_can_be_cancelled_and_its_socket_hears_of_it(api):
    run = api.post("/v1/runs", json={"feature": "bias", "text": "Hello."}).json()
    assert (run["status"], run["result"]) == ("pending", None)
    with api.websocket_connect(f"ws://localhost/v1/stream/{run['id']}") as socket:
        assert api.post(f"/v1/runs/{run['id']}/cancel").json()["status"] == "cancelled"
        assert socket.receive_json()["context"]["error_type"] == "Cancelled"
    api.work()
    assert api.get(f"/v1/runs/{run['id']}").json()["result"] is None


def test_a_cancelled_batch_keeps_what_was_done(api):
    batch = api.submit(["One.", "Two."])
    api.runner(batch, 0, 1)
    assert api.post(f"/v1/batches/{batch}/cancel").json()["status"] == "cancelled"
    api.runner(batch, 1, 2)
    items = api.get(f"/v1/batches/{batch}/results").json()["items"]
    assert [item["status"] for item in items] == ["success", "cancelled"]
    assert api.delete(f"/v1/runs/{items[0]['id']}").status_code == 409
    lines = api.get(f"/v1/batches/{batch}/file", params={"format": "jsonl"}).text.splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["success", "failed"]


def test_results_are_filtered_sorted_and_paged(serve, database_url):
    api = serve(database_url=database_url)
    batch = api.submit([BENCHES, "", INSULT, "Please mend 100% of the potholes in our street."], ["validate", "bias"])
    api.work()

    def positions(**query):
        page = api.get(f"/v1/batches/{batch}/results", params=query).json()
        return [item["position"] for item in page["items"]], page["total"]

    assert positions(offset=1, limit=2) == ([1, 2], 4)
    assert positions(order="priority", limit=2) == ([2, 1], 4)
    assert positions(outcome="reject") == positions(finding_type="attack") == ([2], 1)
    assert positions(needs_action=False) == ([0, 3], 2)
    assert positions(search="EGLISE bancs") == positions(language="fr") == ([0], 1)
    assert positions(search="%") == ([3], 1)
    item = api.get(f"/v1/batches/{batch}/results").json()["items"][0]
    assert item["other_results"]["bias"]["bias_detected"] is False


def test_an_idempotency_key_makes_retries_safe(serve, database_url):
    api = serve(database_url=database_url)
    headers = {"Idempotency-Key": "monday"}
    with ThreadPoolExecutor(6) as pool:
        ids = set(pool.map(lambda _: api.submit(["One."] * 200, headers=headers), range(6)))
    assert len(ids) == api.get("/v1/batches").json()["total"] == 1
    other = api.post("/v1/batches", json={"features": ["bias"], "documents": [{"text": "Two."}]}, headers=headers)
    assert other.status_code == 409
    assert api.submit(["One."] * 200, headers=headers | api.key()) not in ids


def test_charters_keep_their_versions_and_take_effect(serve):
    api = serve()
    rules = {"doping": {"description": "No talk of doping.", "patterns": ["steroids"], "severity": "high"}}
    content = {"name": "Club", "community": "a club", "subject": "Rowing.", "rules": rules}
    text = {"text": "Rowers should take steroids."}

    def types(result):
        return {finding["type"] for finding in result["findings"]}

    assert "doping" in types(api.post("/v1/charters/try", json={"content": content, "documents": [text]}).json()[0])
    assert api.post("/v1/features/validate", json=text | {"charter": "club"}).status_code == 422
    first = api.put("/v1/charters/club", json={"content": content, "replaces": 0}).json()
    result = api.post("/v1/features/validate", json=text | {"charter": "club"}).json()
    assert ("doping" in types(result), result["metadata"]["versions"]["charter"]) == (True, first["version"])
    assert api.put("/v1/charters/club", json={"content": first["content"]}).json()["number"] == 1
    assert api.put("/v1/charters/club", json={"content": content | {"rules": {}}, "replaces": 1}).json()["number"] == 2
    assert api.put("/v1/charters/club", json={"content": content, "replaces": 1}).status_code == 409
    assert "doping" not in types(api.post("/v1/features/validate", json=text | {"charter": "club"}).json())
    assert [version["number"] for version in api.get("/v1/charters/club/versions").json()] == [2, 1]
    assert api.get("/v1/charters/club", params={"number": 1}).json() == first
    assert [charter["name"] for charter in api.get("/v1/charters").json()] == ["club", "default"]
    assert "community" in api.put("/v1/charters/club", json={"content": {"name": "Club"}}).text


def test_readiness_waits_for_the_tools(serve):
    api = serve(disable_eager_loading=True)
    assert (api.get("/ready").status_code, api.get("/health").status_code) == (503, 200)
    api.service.load()
    assert api.get("/ready").json() == {"status": "ready"}


def test_metrics_count_by_route_and_not_by_path(api):
    api.get("/v1/runs/some-id")
    metrics = api.get("/metrics").text
    assert 'evenhand_requests_total{method="GET",route="/v1/runs/{run_id}",status="404"}' in metrics
    assert "some-id" not in metrics


def test_the_docs_page_loads_only_from_the_server(api):
    page = api.get("/docs")
    links = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert len(links) == 4
    assert all(link.startswith("docs/") and api.get(link).status_code == 200 for link in links)
    assert page.headers["content-security-policy"].startswith("default-src 'self'")


def test_a_refused_charter_says_where_each_fault_is(api):
    def places(**parts):
        content = {"name": "Club", "community": "a club", "subject": "Sport"} | parts
        return [fault["loc"][2:] for fault in api.put("/v1/charters/bad", json={"content": content}).json()["detail"]]

    assert places(name="", thresholds={"spam": {"review": 2}}) == [["name"], ["thresholds", "spam", "review"]]
    rules = {"doping": {"description": "No doping.", "patterns": ["steroids", "(epo"], "unless": ["no )"]}}
    assert places(rules=rules) == [["rules", "doping", "patterns", 1], ["rules", "doping", "unless", 0]]
    assert places(rules={"doping": {"description": "No doping."}}) == [[]]


def test_the_server_names_its_tools_without_their_paths(serve, tmp_path):
    api = serve(embedding_provider=str(tmp_path / "embedder"), translation_model=str(tmp_path), shutdown_token="a")
    answer = api.get("/v1/server")
    tools = {tool["name"]: tool["choice"] for tool in answer.json()["tools"]}
    assert (tools["embedder"], tools["translator"], tools["llm"]) == ("embedder", "custom", "none")
    assert (str(tmp_path) in answer.text, answer.json()["shutdown_needs_token"]) == (False, True)
