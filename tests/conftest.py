"""Fixtures for every test."""

import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from evenhand import Evenhand

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_FOREIGN_PREFIXES = ("EVENHAND_", "FAIRSENSE_", "OPIK_", "OLLAMA_", "GEMINI_", "MISTRAL_", "OPENAI_", "ANTHROPIC_")
_KEPT = {"EVENHAND_CACHE_DIR", "EVENHAND_MODEL_DIR", "EVENHAND_ADAPTER_DIR"}


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """No setting or key of the developer's reaches a test. The model cache is shared: building it takes a download."""
    with pytest.MonkeyPatch.context() as patch:
        for name in set(os.environ) - _KEPT:
            if name.startswith(_FOREIGN_PREFIXES) or name.endswith("_API_KEY") or name == "DEFAULT_PROVIDER":
                patch.delenv(name)
        patch.setenv("EVENHAND_HOME", str(tmp_path_factory.mktemp("home")))
        # No test, and no command that a test starts, can reach a provider that is not on loopback.
        patch.setenv("EVENHAND_LLM_LOCAL_ONLY", "true")
        yield


@pytest.fixture(scope="session")
def engine():
    """The default engine, with the real encoder."""
    engine = Evenhand()
    assert engine.tools.problem("encoder") is None
    return engine


@pytest.fixture(scope="session")
def make_engine(engine):
    """An engine with other settings or tools, which shares the slow-loading tools of the default one."""

    def make(tools=None, **settings):
        shared = {name: engine.tools.get(name) for name in ("encoder", "language")}
        return Evenhand(shared | (tools or {}), **settings)

    return make


@pytest.fixture(scope="session")
def rules_only(engine, tmp_path_factory):
    """An engine whose model cannot be had."""
    return Evenhand({"language": engine.tools.language}, model_dir=tmp_path_factory.mktemp("no-model"), offline=True)


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in its own process, in `tmp_path`. Each call costs a start-up: keep them few."""

    def run(*arguments, stdin=b"", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "evenhand", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | (env or {}),
            check=False,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    return run
