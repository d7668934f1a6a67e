import pytest

from evenhand.compat import config


@pytest.fixture(autouse=True)
def _default_engine_already_loaded(engine, monkeypatch, tmp_path):
    """Programs are written as their authors would, with no arguments, and still load no second encoder."""
    monkeypatch.chdir(tmp_path)
    loaded = {name: engine.tools.get(name) for name in ("encoder", "language", "masking", "spelling")}
    create = config.create_tool_registry
    monkeypatch.setattr(config, "create_tool_registry", lambda settings: create(settings, loaded))
