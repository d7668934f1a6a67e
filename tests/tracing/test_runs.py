"""An engine's runs, as a collector receives them."""

import json

import pytest

from evenhand import Evenhand
from evenhand.tools.llm.fake import FakeProvider
from evenhand.tools.llm.protocol import Completion
from tests.tracing.loopback import Loopback

SIGNED = "Le maire est un connard. Je m'appelle Yann Kerbrat, 06 12 34 56 78, yann.kerbrat@exemple.fr"
PERSONAL = [b"Kerbrat", b"kerbrat", b"34 56"]
ADVERT = "We want a young salesman."


def sent(engine):
    assert engine.tools.tracing.flush(60)


def test_a_run_is_one_tree_of_phases_steps_and_tools(traced, collector):
    engine = traced()
    engine.analyze_text(ADVERT, run_id="run-7")
    sent(engine)
    by_id = {span.id: span for span in collector.spans}
    (root,) = [span for span in collector.spans if not span.parent]
    assert (root.name, root.attributes["evenhand.run_id"]) == ("bias_text", "run-7")
    assert {span.trace for span in collector.spans} == {root.trace}
    phases = [span.name for span in collector.spans if span.parent == root.id]
    assert phases == ["request_plan", "preflight_eval", "execute_workflow", "posthoc_eval", "decide_action", "finalize"]
    step = by_id[collector.span("encoder.read").parent]
    assert step.name.startswith("bias_text.")
    assert by_id[step.parent].name == "execute_workflow"
    assert all(root.start <= span.start <= span.end <= root.end for span in collector.spans)
    assert root.json("input") == {"text": ADVERT}
    assert "gender" in [finding["type"] for finding in root.json("output")["findings"]]


def test_a_model_call_carries_its_model_and_tokens(traced, collector):
    engine = traced({"llm": FakeProvider(Completion('{"category": "culture"}', 120, 7), trusted=True)})
    engine.classify("Un festival de musique sur le port.", temperature=0.2)
    sent(engine)
    attributes = collector.span("chat fake").attributes
    assert (attributes["gen_ai.request.model"], attributes["gen_ai.request.temperature"]) == ("fake", 0.2)
    assert (attributes["gen_ai.usage.input_tokens"], attributes["gen_ai.usage.output_tokens"]) == (120, 7)
    assert collector.span("classify").attributes["evenhand.tokens_used"] == 127


@pytest.mark.parametrize("feature", ["validate", "anonymize", "correct", "bias"])
def test_personal_data_never_reaches_the_collector(traced, collector, feature):
    engine = traced()
    list(engine.run(feature, [SIGNED]))
    sent(engine)
    assert b"[TELEPHONE_1]" in collector.everything
    assert not [secret for secret in PERSONAL if secret in collector.everything]


def test_no_text_is_sent_when_masking_is_unavailable(engine, collector, tmp_path):
    settings = {"tracing_enabled": True, "otlp_endpoint": collector.url, "model_dir": tmp_path, "offline": True}
    unmasked = Evenhand({"language": engine.tools.language}, **settings)
    unmasked.validate(SIGNED)
    sent(unmasked)
    root = next(span for span in collector.spans if not span.parent)
    assert root.json("output")["verdict"] == "reject"
    assert "evenhand.text_withheld" in root.attributes
    assert not [word for word in [*PERSONAL, b"maire", b"connard"] if word in collector.everything]


def test_texts_can_be_left_out(traced, collector):
    engine = traced(tracing_text=False)
    engine.analyze_text(ADVERT)
    sent(engine)
    assert collector.span("bias_text").json("output")["findings"]
    assert b"salesman" not in collector.everything


def test_each_batch_is_a_trace_and_a_failed_run_is_an_error(traced, collector):
    engine = traced(batch_size=2)
    list(engine.run("bias", [ADVERT, ADVERT, " "]))
    sent(engine)
    first, second = sorted((span for span in collector.spans if not span.parent), key=lambda span: span.start)
    assert len(first.json("output")["documents"]) == 2
    assert (first.failed, second.failed, second.attributes["error.type"]) == (False, True, "InputError")
    assert first.trace != second.trace
    assert first.attributes["thread_id"] == second.attributes["thread_id"]


def test_opik_gets_its_path_and_headers(traced, collector):
    opik = {
        "opik_url": f"{collector.url}/api/",
        "opik_api_key": "key",
        "opik_workspace": "town",
        "opik_project": "ours",
    }
    engine = traced(otlp_endpoint=None, **opik)
    engine.analyze_text(ADVERT)
    sent(engine)
    path, headers, _ = collector.requests[0]
    assert path == "/api/v1/private/otel/v1/traces"
    expected = {"Authorization": "key", "Comet-Workspace": "town", "projectName": "ours"}
    assert {name: headers[name] for name in expected} == expected
    assert headers["Content-Type"] == "application/x-protobuf"


def test_opiks_key_goes_to_no_other_collector(traced, collector):
    engine = traced(opik_api_key="key", otlp_endpoint=f"{collector.url}/v1/traces")
    engine.analyze_text(ADVERT)
    sent(engine)
    assert {(path, headers["Authorization"]) for path, headers, _ in collector.requests} == {("/v1/traces", None)}


def test_keys_and_addresses_alone_turn_nothing_on(make_engine, collector, monkeypatch):
    for name in ("OTEL_EXPORTER_OTLP_ENDPOINT", "OPIK_URL_OVERRIDE"):
        monkeypatch.setenv(name, collector.url)
    monkeypatch.setenv("OPIK_API_KEY", "key")
    engine = make_engine()
    engine.analyze_text(ADVERT)
    assert engine.tools.tracing.trace("mine", {"a": 1}, {}) is None
    sent(engine)
    assert not collector.requests


def test_tracing_with_nowhere_to_send_says_so_and_reviews_go_on(make_engine, caplog):
    assert make_engine(tracing_enabled=True).analyze_text(ADVERT).bias_detected
    assert "EVENHAND_OTLP_ENDPOINT" in caplog.text


def test_a_review_does_not_wait_for_the_collector(traced, collector):
    collector.answering.clear()
    engine = traced()
    assert engine.analyze_text(ADVERT).bias_detected
    assert not engine.tools.tracing.flush(0)
    assert not collector.spans
    collector.answering.set()
    engine.tools.tracing.flush(60)


def test_for_a_failing_collector_nothing_is_masked_and_later_runs_are_not_recorded(traced, collector, caplog):
    class Watchful:
        calls = 0

        def mask(self, documents):
            self.calls += 1

    collector.status, masker = 401, Watchful()
    engine = traced({"masking": masker})
    engine.analyze_text(ADVERT)
    assert not engine.tools.tracing.flush(60)
    assert engine.analyze_text(ADVERT).status == "success"
    assert (masker.calls, len(collector.requests), engine.tools.tracing.subscribers()) == (0, 1, [])
    assert "Traces are dropped" in caplog.text


def test_a_command_sends_its_traces_before_it_exits_and_survives_a_dead_collector(cli):
    arguments = "bias", "--text", ADVERT, "--format", "json"
    with Loopback() as collector:
        env = {"EVENHAND_TRACING_ENABLED": "true", "EVENHAND_OTLP_ENDPOINT": collector.url}
        live = cli(*arguments, env=env)
        assert collector.span("bias_text").json("input") == {"text": ADVERT}
        collector.status = 503
        dead = cli(*arguments, env=env)
    assert (live.returncode, dead.returncode) == (1, 1)
    assert json.loads(dead.stdout)["findings"] == json.loads(live.stdout)["findings"]
