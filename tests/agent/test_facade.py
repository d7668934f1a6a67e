import asyncio
import json
import socket
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from evenhand import Evenhand
from evenhand.features.installed import feature_names

ADVERT = "We are hiring a salesman for the Zanzibar shop."
CONTEXTS = {
    "workflow_start": {"input_type", "workflow_id"},
    "phase_transition": {"from_phase", "to_phase", "phase_number"},
    "tool_call_start": {"tool_name", "inputs"},
    "tool_call_end": {"tool_name", "outputs", "duration_ms"},
    "analysis_complete": {"result"},
}


def tools_called(events, name="tool_call_end"):
    return [event.context["tool_name"] for event in events if event.event == name]


def test_events_keep_the_contract_and_hold_no_text_before_the_result(make_engine):
    engine, events = make_engine(), []
    unsubscribe = engine.subscribe(events.append)
    engine.analyze_text(ADVERT, run_id="r1")
    unsubscribe()
    engine.analyze_text(ADVERT, run_id="r2")

    assert {event.run_id for event in events} == {"r1"}
    assert {event.event: set(event.context) - {"message"} for event in events} == CONTEXTS
    assert {"encoder.read", "rules.match", "bias_text.analyze", "bias_text.highlight"} <= set(tools_called(events))
    assert sorted(tools_called(events)) == sorted(tools_called(events, "tool_call_start"))
    assert not any("Zanzibar" in event.model_dump_json() for event in events[:-1])
    assert events[-1].context["result"]["text"] == ADVERT


def test_threads_and_coroutines_get_their_own_answers(engine):
    texts = [f"{'Shop ' * n}needs a salesman." for n in range(1, 13)]

    async def gather():
        return await asyncio.gather(*map(engine.analyze_text_async, texts))

    with ThreadPoolExecutor(6) as pool:
        threaded = list(pool.map(engine.analyze_text, texts))
    for results in (threaded, asyncio.run(gather())):
        assert [result.text for result in results] == texts
        assert all(result.rewritten == result.text.replace("salesman", "salesperson") for result in results)


def test_features_run_together_share_one_encoder_pass(engine):
    engine.validate("Warm the charter's own embeddings.")
    events = []
    ((bias, validation),) = engine.run_together([("bias", {}), ("validate", {})], [ADVERT], on_event=events.append)
    assert (bias.metadata.workflow_id, validation.metadata.workflow_id) == ("bias_text", "validate")
    assert tools_called(events).count("encoder.read") == 1


def test_once_the_model_is_cached_nothing_touches_the_network(engine, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address))
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: attempts.append(address))
    monkeypatch.setenv("OPENAI_API_KEY", "lying-around")
    assert Evenhand().validate("Please mend the pavement.").status == "success"
    assert attempts == []


def test_langsmith_variables_send_nothing(cli):
    requests = []

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(self.path)
            self.send_error(400)

        do_GET = do_POST

    with HTTPServer(("127.0.0.1", 0), Collector) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        endpoint = f"http://127.0.0.1:{server.server_port}"
        env = {"LANGSMITH_TRACING": "true", "LANGSMITH_ENDPOINT": endpoint, "LANGSMITH_API_KEY": "key"}
        done = cli("bias", "--text", ADVERT, env=env)
        server.shutdown()
    assert (done.returncode, requests) == (1, [])


@pytest.fixture
def jargon_installed(tmp_path, monkeypatch):
    """The example package on the path, with the entry points that its own pyproject.toml declares."""
    folder = Path(__file__).parents[2] / "examples" / "jargon_feature"
    ((group, entries),) = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["entry-points"].items()
    record = tmp_path / "evenhand_jargon-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: evenhand-jargon\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in entries.items()))
    monkeypatch.syspath_prepend(folder)
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.usefixtures("jargon_installed")
def test_another_packages_feature_is_found_run_and_traced():
    events = []
    (result,) = Evenhand().run("jargon", ["Let us Leverage this."], on_event=events.append)
    assert "jargon" in feature_names()
    assert [(found.text_span, found.suggestion) for found in result.findings] == [("Leverage", "use")]
    assert tools_called(events) == ["jargon.find_jargon"]
    assert json.loads(events[-1].model_dump_json())["context"]["result"]["metadata"]["posthoc_score"] == 1
