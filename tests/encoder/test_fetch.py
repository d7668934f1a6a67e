import json
import os
import socket
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import save_file

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.tools.encoder import base, create
from evenhand.tools.encoder.fetch import fetch_model
from evenhand.tools.encoder.protocol import Threshold

LAST_NORM = "encoder.layer.11.output.LayerNorm"


@pytest.fixture(scope="module")
def adapter_dir(tmp_path_factory):
    """An adapter that adds 50 to one hidden dimension, and heads that give 0.5 only if it was merged."""
    folder = tmp_path_factory.mktemp("adapter")
    weights = {f"delta.{LAST_NORM}.bias": 50 * np.eye(384)[0]}
    for head, weight, bias in [
        ("features", np.eye(1, 384), [0]),
        ("summary", np.eye(1, 385), [0]),
        ("sentence", [[0.02]], [0]),
        ("tokens", [[0.02]], [-1]),
        ("embedding", np.eye(384), -50 * np.eye(384)[0]),
    ]:
        weights |= {f"heads.{head}.weight": weight, f"heads.{head}.bias": bias}
    save_file({name: np.array(value, np.float16) for name, value in weights.items()}, folder / "adapter.safetensors")
    description = {
        "sentence_labels": {"attack": {"scale": 2, "shift": -2}},
        "token_labels": {"abuse": {"scale": 1, "shift": 0}},
        "thresholds": {"attack": {"review": 0.4, "reject": 0.9}},
    }
    (folder / "adapter.json").write_text(json.dumps(description))
    return folder


@pytest.fixture(scope="module")
def fetched(tmp_path_factory, adapter_dir):
    folder = tmp_path_factory.mktemp("portable")
    (folder / "notes.txt").write_text("mine")
    fetch_model(Settings(adapter_dir=adapter_dir), folder)
    return folder


def test_a_fetched_folder_serves_offline_with_its_adapter_merged(fetched, adapter_dir, tmp_path):
    encoder = create(Settings(model_dir=fetched, adapter_dir=adapter_dir, cache_dir=tmp_path, offline=True), None)
    (reading,) = encoder.read(["Bonjour à tous. " * 50])
    assert reading.scores == {"attack": pytest.approx(0.5, abs=0.02)}
    assert reading.token_scores["abuse"] == pytest.approx(np.full(len(reading.token_spans), 0.5), abs=0.02)
    assert encoder.thresholds == {"attack": Threshold(0.4, 0.9)}
    assert (fetched / "notes.txt").read_text() == "mine"
    assert not list(tmp_path.iterdir())


def test_a_folder_built_for_another_adapter_is_refused(fetched):
    with pytest.raises(ToolUnavailableError, match="evenhand fetch FOLDER"):
        create(Settings(model_dir=fetched), None)


def test_damaged_base_files_are_named_and_leave_no_model(tmp_path):
    for name in (base.WEIGHTS_FILE, base.TOKENIZER_FILE):
        (tmp_path / name).write_text("cut short")
    with pytest.raises(ToolUnavailableError, match="safetensors is damaged"):
        create(Settings(model_dir=tmp_path, cache_dir=tmp_path / "cache"), None)
    assert not [path for path in (tmp_path / "cache").iterdir() if path.is_dir()]


def test_a_folder_with_no_adapter_is_named(tmp_path):
    with pytest.raises(ToolUnavailableError, match="usable adapter"):
        create(Settings(adapter_dir=tmp_path), None)


@pytest.mark.parametrize(("offline", "cause"), [(True, "turned off"), (False, "refused")])
def test_with_no_network_the_error_says_how_to_fetch(tmp_path, offline, cause):
    program = (
        "from evenhand.core.settings import Settings; from evenhand.tools.encoder import create;"
        f"create(Settings(cache_dir={str(tmp_path)!r}, offline={offline}), None)"
    )
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "HF_HUB_CACHE": str(tmp_path)}
        environment = os.environ | hub | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    message = done.stderr.splitlines()[-1]
    assert "ToolUnavailableError" in message
    assert cause in message
    assert "evenhand fetch" in message
