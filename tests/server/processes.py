"""Runs the real commands, on loopback and a free port, for tests and benchmarks."""

import os
import re
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path

import httpx


def wait_until(condition, seconds=120, pause=0.05):
    """The condition's first true value. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


class Process:
    """`evenhand serve` or `evenhand worker`. Keywords are settings."""

    def __init__(self, command, home, *arguments, **settings):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self._log = self.home / f"{command}-{uuid.uuid4().hex[:8]}.log"
        variables = {f"EVENHAND_{name.upper()}": str(value) for name, value in {"home": home, **settings}.items()}
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "evenhand", command, *arguments],
                env=os.environ | variables,
                cwd=home,
                stdout=log,
                stderr=log,
            )

    @property
    def log(self):
        return self._log.read_text()

    def logged(self, pattern):
        def found():
            assert self.process.poll() is None, self.log
            return re.search(pattern, self.log)

        return wait_until(found)

    def ready(self):
        self.logged("Ready ")
        return self

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


class Server(Process):
    def __init__(self, home, *arguments, **settings):
        super().__init__("serve", home, "--port", "0", *arguments, **settings)

    def ready(self):
        self.url = self.logged(r"Ready at (\S+)\n")[1]
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        return self

    def socket_url(self, run_id):
        return f"{self.url.replace('http', 'ws', 1)}/v1/stream/{run_id}"

    def batch(self, batch_id):
        return self.http.get(f"/v1/batches/{batch_id}").raise_for_status().json()

    def finished(self, batch_id):
        return wait_until(lambda: (batch := self.batch(batch_id))["finished_at"] and batch, pause=0.1)

    def results(self, batch_id, **query):
        page = self.http.get(f"/v1/batches/{batch_id}/results", params={"limit": 1000, **query})
        return page.raise_for_status().json()["items"]
