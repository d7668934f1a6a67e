import logging

import pytest

from evenhand.jobs.logs import LogFormatter
from evenhand.tools.llm.fake import FakeProvider

JSON = {"Content-Type": "application/json"}


def test_a_body_over_the_limit_is_413_declared_or_not(serve):
    api = serve(max_body_bytes=1000, max_upload_bytes=3000)
    body = b'{"content": "' + b"a " * 700 + b'"}'
    for content in (body, iter([body[:800], body[800:]])):
        answer = api.post("/v1/analyze", content=content, headers=JSON)
        assert (answer.status_code, "EVENHAND_MAX_BODY_BYTES" in answer.text) == (413, True)
    assert api.post("/v1/analyze/upload", files={"file": ("a.txt", b"a " * 700)}).status_code == 200
    answer = api.post("/v1/analyze/upload", files={"file": ("a.txt", b"a " * 1700)})
    assert (answer.status_code, "EVENHAND_MAX_UPLOAD_BYTES" in answer.text) == (413, True)


def test_a_batch_over_the_limit_is_413_and_a_full_queue_429(serve):
    api = serve(max_batch_items=3, max_queued_items=4)
    rows = {"file": ("a.jsonl", b'{"text": "a"}\n' * 4)}
    assert api.post("/v1/batches/upload", files=rows, data={"features": "bias"}).status_code == 413
    assert api.post("/v1/batch", json={"items": [{"content": "a"}] * 4}).status_code == 413
    api.submit(["a"] * 3)
    full = api.post("/v1/batch", json={"items": [{"content": "a"}] * 2})
    assert (full.status_code, full.headers["retry-after"]) == (429, "30")
    api.work()
    api.submit(["a"] * 2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"[" * 33 + b"]" * 33, "nested"),
        (b"[" * 200_000, "nested"),
        (b'{"content": NaN}', "NaN"),
        (b'{"content": "caf\xe9"}', "UTF-8"),
        (b'{"content": ', "not valid JSON"),
        (b'{"content": ' + b"9" * 5000 + b"}", "not valid JSON"),
        (b'{"content": ["my secret"]}', "valid string"),
    ],
    ids=range(7),
)
def test_a_bad_body_is_422_with_its_cause_and_is_not_sent_back(api, body, cause):
    answer = api.post("/v1/analyze", content=body, headers=JSON)
    assert (answer.status_code, cause in answer.text, "secret" in answer.text) == (422, True, False)


def test_half_an_emoji_is_replaced_in_place(api):
    answer = api.post("/v1/features/bias", content=rb'{"text": "Hi \ud83d salesman", "id": "\udc00"}', headers=JSON)
    assert answer.json()["text"] == "Hi \ufffd salesman"


@pytest.mark.parametrize("option", ["llm_base_url", "charter", "output_dir", "save_csv", "run_id", "on_event"])
def test_an_option_cannot_name_a_place(api, tmp_path, option):
    options = {option: str(tmp_path)}
    refused = api.post("/v1/features/risk", json={"text": "A model.", "options": options})
    assert (refused.status_code, option in refused.text) == (422, True)
    result = api.post("/v1/analyze", json={"content": "A model.", "input_type": "risk", "options": options}).json()
    assert f"Options that were ignored: {option}" in result["risk_result"]["warnings"]
    assert result["risk_result"]["csv_path"] is None


def test_no_route_makes_the_server_save_a_risk_file(serve, tmp_path):
    api = serve(output_dir=tmp_path / "outputs")
    text, options = {"text": "A model scores loans."}, {"options": {"save_csv": True}}
    for path, body in [
        ("/v1/features/risk", text),
        ("/v1/runs", text | {"feature": "risk"}),
        ("/v1/batches", {"features": ["risk"], "documents": [text]}),
    ]:
        assert "save_csv" in api.post(path, json=body | options).json()["detail"]
        form = {name: value for name, value in body.items() if "feature" in name} | {"options": '{"save_csv": true}'}
        assert "save_csv" in api.post(f"{path}/upload", data=form, files={"file": ("a.txt", b"A.")}).json()["detail"]
    item = {"content": text["text"], "input_type": "risk", **options}
    for path, body in [("/v1/analyze", item), ("/v1/analyze/start", item), ("/v1/batch", {"items": [item]})]:
        api.post(path, json=body).raise_for_status()
    api.work()
    assert [run["result"]["csv_path"] for run in api.get("/v1/runs").json()["items"]] == [None, None]
    assert not (tmp_path / "outputs").exists()


def test_a_files_name_and_a_language_are_never_paths(serve, tmp_path):
    api, beside = serve(), tmp_path / "beside.txt"
    for name in (str(beside), "..\\..\\beside.txt"):
        batch = api.post("/v1/batches/upload", data={"features": "bias"}, files={"file": (name, b"Hello.")}).json()
        assert batch["name"] == "beside.txt"
    assert not beside.exists()
    for option in ("source", "target"):
        refused = api.post("/v1/features/translate", json={"text": "Hello.", "options": {option: str(tmp_path)}})
        assert refused.status_code == 422


def test_a_path_is_neither_a_charter_nor_a_picture(api, tmp_path):
    (file := tmp_path / "poster.png").write_text("private")
    assert api.post("/v1/features/validate", json={"text": "a", "charter": str(file)}).status_code == 422
    result = api.post("/v1/analyze", json={"content": str(file), "input_type": "bias_image"}).json()["bias_result"]
    assert (result["status"], "opens no path" in result["errors"][0]) == ("failed", True)


def test_only_an_enabled_provider_can_be_named(api, serve):
    request = {"text": "A young team.", "options": {"provider": "fake"}}
    assert api.post("/v1/features/bias", json=request).status_code == 422
    assert api.post("/v1/analyze", json={"content": "a", "options": {"provider": "fake"}}).status_code == 422
    enabled = serve(llm_allowed="fake", llm_trusted="fake")
    assert enabled.post("/v1/features/bias", json=request).json()["metadata"]["llm_provider"] == "fake"


def test_perspective_and_moderation_never_ask_a_provider(serve):
    api = serve({"llm": (provider := FakeProvider(trusted=True))})
    api.post("/v1/moderations", json={"input": "Hello."}).raise_for_status()
    comment = {"comment": {"text": "Hello."}, "requestedAttributes": {"TOXICITY": {}}}
    api.post("/v1alpha1/comments:analyze", json=comment).raise_for_status()
    assert provider.calls == []


def test_without_the_model_perspective_gives_no_score_and_the_others_say_so(serve):
    class Broken:
        def read(self, passages):
            raise RuntimeError("out of memory")

    api = serve({"encoder": Broken()})
    comment = {"comment": {"text": "Hello."}, "requestedAttributes": {"TOXICITY": {}}}
    assert api.post("/v1alpha1/comments:analyze", json=comment).json()["error"]["status"] == "UNAVAILABLE"
    assert "implicit_abuse" in api.post("/v1/moderations", json={"input": "Hello."}).json()["results"][0]["not_checked"]
    assert api.post("/v1/features/validate", json={"text": "Hello."}).json()["status"] == "partial"


def test_a_fault_of_ours_is_logged_without_its_message(serve, monkeypatch, caplog):
    api, text = serve(), "a private " + "matter"

    def fail(*_):
        raise KeyError(text)

    monkeypatch.setattr(api.service.planner, "steps", fail)
    with caplog.at_level(logging.INFO, "evenhand"):
        answer = api.post("/v1/analyze", json={"content": text})
    log = "\n".join(LogFormatter().format(record) for record in caplog.records)
    assert (answer.status_code, "KeyError" in log, text in log + answer.text) == (500, True, False)


def test_json_with_no_content_type_is_read(api):
    body = b'{"comment": {"text": "Hello."}, "requestedAttributes": {"TOXICITY": {}}}'
    assert api.post("/v1alpha1/comments:analyze", content=body).status_code == 200


def test_too_many_items_are_refused_before_they_are_validated(api):
    assert api.post("/v1/batch", json={"items": [0] * 100_001}).status_code == 413
