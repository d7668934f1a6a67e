import base64
import random
from pathlib import Path

import pytest

from evenhand.server.dialects.fairsense_bodies import is_table

ADVERT = "We want a young salesman."
TABLE = "system,purpose,data\nCV screener,ranks applicants,past hires\n"


def test_health(api):
    assert api.get("/v1/health").json() == {"status": "ok", "llm_provider": "none", "mock_mode": False}


def test_analyze_has_fairsenses_fields_and_the_common_ones(api):
    answer = api.post("/v1/analyze", json={"content": ADVERT, "options": {"enable_summary": True}}).json()
    result = answer["bias_result"]
    assert (answer["workflow_id"], answer["risk_result"]) == ("bias_text", None)
    assert answer["run_id"] == answer["metadata"]["run_id"] == result["metadata"]["run_id"]
    assert result["bias_instances"] == result["findings"] == result["bias_analysis"]["bias_instances"] != []
    assert (result["text"], result["status"], bool(result["summary"])) == (ADVERT, "success", True)
    assert {"ocr_text", "caption_text", "merged_text", "image_base64", "not_checked"} <= set(result)


@pytest.mark.parametrize(
    ("content", "table"),
    [
        (TABLE, True),
        ('\ufeffrisk id,What it is\r\n1,"bias, in hiring"\r\n', True),
        ("We need a young, dynamic person.\nApply now, before Friday.", False),
        ("Dear Sir,\nYours,\n", False),
        ("Sales, Paris\nYoung, keen", False),
        ("Up to 30,000\nor even 40,000", False),
        ("one,two", False),
        ("a,b\n1,2,3", False),
        ("", False),
        ('a,b\n"\0,\x0b', False),
    ],
)
def test_prose_with_commas_is_not_a_table(content, table):
    assert is_table(content) is table


def test_a_table_or_the_input_type_goes_to_risk(api):
    for body in ({"content": TABLE}, {"content": "A model ranks applicants.", "input_type": "risk"}):
        answer = api.post("/v1/analyze", json=body).json()
        assert (answer["workflow_id"], answer["bias_result"]) == ("risk", None)
        assert {"risks", "rmf_recommendations", "html_table", "findings"} <= set(answer["risk_result"])


def test_uploads_go_by_extension_or_input_type(api):
    def workflow(name, content, **query):
        return api.post("/v1/analyze/upload", files={"file": (name, content)}, params=query).json()["workflow_id"]

    assert workflow("advert.txt", ADVERT.encode()) == "bias_text"
    assert workflow("systems.CSV", TABLE.encode()) == workflow("a.txt", TABLE.encode(), input_type="csv") == "risk"
    assert workflow("systems.csv", TABLE.encode(), input_type="text") == "bias_text"
    binary = api.post("/v1/analyze/upload", files={"file": ("a.txt", random.Random(0).randbytes(4096))})
    assert binary.status_code == 400


def test_an_upload_can_be_started(api):
    started = api.post("/v1/analyze/upload/start", files={"file": ("advert.txt", ADVERT.encode())}).json()
    assert started["status"] == "started"
    api.work()
    last = api.get(f"/v1/runs/{started['run_id']}/events").json()[-1]
    assert last["context"]["result"]["bias_result"]["text"] == ADVERT


def test_a_failed_analysis_is_200(api):
    answer = api.post("/v1/analyze", json={"content": ""})
    assert (answer.status_code, answer.json()["bias_result"]["status"]) == (200, "failed")


def test_a_job_has_a_result_for_each_item_in_order(api):
    items = [
        {"content": ADVERT},
        {"content": "A model ranks applicants.", "input_type": "risk"},
        {"content": ADVERT, "options": {"summary_max_length": -1}},
        {"content": "Hello."},
    ]
    accepted = api.post("/v1/batch", json={"items": items})
    job = accepted.json()
    assert (accepted.status_code, job["status"], job["total"], job["results"]) == (202, "pending", 4, [])
    api.runner(job["job_id"], 3, 4)
    running = api.get(f"/v1/batch/{job['job_id']}").json()
    assert (running["status"], running["completed"], running["results"]) == ("running", 1, [])
    api.work()
    job = api.get(f"/v1/batch/{job['job_id']}").json()
    assert (job["status"], job["completed"]) == ("completed", 4)
    assert [answer["workflow_id"] for answer in job["results"]] == ["bias_text", "risk", "bias_text", "bias_text"]
    assert [error[:18] for error in job["errors"]] == ["Item 2: bad option"]


def test_an_empty_or_unknown_job(api):
    assert api.post("/v1/batch", json={"items": []}).status_code == 422
    assert api.get("/v1/batch/nothing").status_code == 404


@pytest.mark.parametrize(
    ("settings", "peer", "token", "status"),
    [
        ({}, "127.0.0.1", "", 404),
        ({"enable_shutdown_endpoint": True}, "127.0.0.1", "", 200),
        ({"enable_shutdown_endpoint": True}, "elsewhere", "", 403),
        ({"enable_shutdown_endpoint": True, "shutdown_token": "now"}, "127.0.0.1", "later", 403),
        ({"enable_shutdown_endpoint": True, "shutdown_token": "now"}, "elsewhere", "now", 200),
    ],
)
def test_shutdown(serve, settings, peer, token, status):
    api, stops = serve(**settings), []
    api.service.shut_down = lambda: stops.append(True)
    answer = type(api)(api.service, client=(peer, 1)).post("/v1/shutdown", headers={"X-Shutdown-Token": token})
    assert (answer.status_code, bool(stops)) == (status, status == 200)


def test_a_picture_comes_as_a_file_or_in_base64(api):
    poster = (Path(__file__).parents[2] / "examples" / "poster.png").read_bytes()
    answer = api.post("/v1/analyze/upload", files={"file": ("poster.png", poster)}).json()
    result = answer["bias_result"]
    assert (answer["workflow_id"], bool(result["findings"][0]["boxes"])) == ("bias_image", True)
    request = {"content": base64.b64encode(poster).decode(), "input_type": "bias_image"}
    run_id = api.post("/v1/analyze/start", json=request).json()["run_id"]
    api.work()
    assert api.get(f"/v1/runs/{run_id}").json()["result"]["ocr_text"] == result["ocr_text"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("advert.json", f'{{"job": "{ADVERT}"}}'),
        ("adverts.jsonl", f'{{"text": "{ADVERT}"}}\n{{"text": "Apply now."}}'),
        ("adverts.tsv", f"job\tterms\n{ADVERT}\tApply now."),
    ],
)
def test_an_uploaded_file_of_records_is_one_text(api, name, content):
    answer = api.post("/v1/analyze/upload", files={"file": (name, content)}).raise_for_status().json()
    assert (answer["bias_result"]["text"], answer["bias_result"]["bias_detected"]) == (content, True)


@pytest.mark.parametrize("output_format", ["csv", "xlsx", "html"])
def test_a_job_that_mixes_risk_and_bias_has_a_file(api, output_format):
    items = [{"content": "A model ranks applicants.", "input_type": "risk"}, {"content": ADVERT}]
    job = api.post("/v1/batch", json={"items": items}).json()["job_id"]
    api.work()
    assert api.get(f"/v1/batches/{job}/file", params={"format": output_format}).status_code == 200
