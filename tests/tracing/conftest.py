import pytest

from tests.tracing.loopback import Loopback


@pytest.fixture
def collector():
    with Loopback() as server:
        yield server


@pytest.fixture
def traced(make_engine, engine, collector):
    """Makes an engine that sends its traces to the collector."""

    def make(tools=None, **settings):
        settings = {"tracing_enabled": True, "otlp_endpoint": collector.url} | settings
        return make_engine({"masking": engine.tools.masking} | (tools or {}), **settings)

    return make
