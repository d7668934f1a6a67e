import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from evenhand.compat.server import ServerLauncher
from evenhand.core.errors import ConfigurationError
from tests.server.processes import wait_until


def test_the_launcher_starts_a_server_that_drains_when_it_is_shut_down(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENHAND_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("FAIRSENSE_DISABLE_EAGER_LOADING=true\nFAIRSENSE_API_SHUTDOWN_TOKEN=now\n")
    with (
        ServerLauncher(port=0, open_browser=False, verbose=False) as launcher,
        httpx.Client(base_url=launcher.url, timeout=120, trust_env=False) as http,
        ThreadPoolExecutor() as pool,
    ):
        assert http.post("/v1/shutdown").status_code == 403
        # With nothing loaded yet, this request is in progress for seconds.
        in_progress = pool.submit(http.post, "/v1/analyze", json={"content": "We want a young salesman."})
        wait_until(lambda: "evenhand_waiting_documents 1.0" in http.get("/metrics").text, pause=0.01)
        assert http.post("/v1/shutdown", headers={"X-Shutdown-Token": "now"}).json()["status"] == "shutting_down"
        assert in_progress.result().json()["bias_result"]["bias_detected"] is True
        launcher.wait()
        with pytest.raises(httpx.TransportError):
            http.get("/v1/health")


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(ConfigurationError, match="cannot listen"):
        ServerLauncher(port=taken.getsockname()[1]).start()
