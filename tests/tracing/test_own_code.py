"""Tracing users' own functions."""

import asyncio

import pytest

from evenhand import get_tracer, trace_feature
from evenhand.tools.tracing import own_code


@pytest.fixture
def engine_in_use(traced, monkeypatch):
    """Lends its tracer to the process, so that no second encoder is loaded."""
    engine = traced()
    monkeypatch.setattr(own_code, "_shared", lambda: engine.tools.tracing)
    return engine


@pytest.fixture
def tracer(engine_in_use):
    return get_tracer()


def test_the_process_tracer_follows_the_environment(collector, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("FAIRSENSE_TELEMETRY_ENABLED", "true")
        patch.setenv("FAIRSENSE_OTEL_ENDPOINT", collector.url)
        assert get_tracer(force_new=True).enabled
        assert get_tracer() is get_tracer()
    assert not get_tracer(force_new=True).enabled
    assert trace_feature("double")(lambda number: 2 * number)(4) == 8


def test_a_trace_is_masked_in_every_part(tracer, collector):
    given = {"mail": "lea@exemple.fr", "phone": 33612345678, "by": {"tom@exemple.fr": 3}, "api_key": "sk-1"}
    trace = tracer.trace("mine", given, {"reply": ["To lea@exemple.fr"]}, {"score": 0.5}, ["demo", "zoe@exemple.fr"])
    given["mail"] = "changed afterwards"
    assert tracer.flush(60)
    span = collector.span("mine")
    assert span.trace == trace
    assert span.json("output") == {"reply": [f"To {span.json('input')['mail']}"]}
    assert (span.json("opik.metadata"), span.attributes["opik.tags"][0]) == ({"score": 0.5}, "demo")
    assert not [
        secret for secret in (b"exemple.fr", b"612345678", b"sk-1", b"afterw") if secret in collector.everything
    ]


def test_odd_values_are_traced_without_harm(tracer, collector):
    circular = []
    circular.append(circular)
    long = f"{'word ' * 458}06 12 34 56 78 and more"
    tracer.trace("odd", {"loop": circular, "bytes": b"\xff", "nan": float("nan"), "half": "\ud83d", "long": long})
    assert tracer.flush(60)
    given = collector.span("odd").json("input")
    assert given["bytes"] == "<bytes>"
    assert given["long"].endswith("…")
    assert "06 12" not in given["long"]


def test_a_decorated_coroutine_is_the_parent_of_its_reviews(engine_in_use, tracer, collector):
    @trace_feature("screen")
    async def screen(text, *, provider=None):
        return {"biased": (await engine_in_use.analyze_text_async(text)).bias_detected}

    assert asyncio.run(screen("We want a young salesman.", provider="secret")) == {"biased": True}
    assert tracer.flush(60)
    span = collector.span("screen")
    assert (span.json("input"), span.json("output")) == ({"text": "We want a young salesman."}, {"biased": True})
    assert (collector.span("bias_text").parent, collector.span("bias_text").trace) == (span.id, span.trace)


def test_an_error_is_raised_as_it_is_and_traced_masked(tracer, collector):
    @trace_feature("fails")
    def fails():
        raise LookupError("no account for lea@exemple.fr")

    with pytest.raises(LookupError, match="lea@"):
        fails()
    assert tracer.flush(60)
    span = collector.span("fails")
    assert (span.failed, span.attributes["error.message"]) == (True, "no account for [EMAIL_1]")


def test_spans_nest_and_can_be_updated(tracer, collector):
    with tracer.start_trace("outer", metadata={"a": 1}) as outer:
        with tracer.span("inner", span_type="tool"):
            pass
        outer.update(output={"done": True}, metadata={"b": 2})
    assert tracer.flush(60)
    assert collector.span("inner").parent == collector.span("outer").id
    assert collector.span("outer").json("opik.metadata") == {"a": 1, "b": 2}
