"""FairSense's launcher: starts `evenhand serve` as a child process."""

import atexit
import http.client
import os
import socket
import subprocess
import sys
import time
import webbrowser
from contextlib import closing, suppress
from typing import Self

from dotenv import dotenv_values

from evenhand.core.errors import ConfigurationError

__all__ = ["ServerLauncher", "start"]

_HOST = "127.0.0.1"
_STOP_SECONDS = 60


class ServerLauncher:
    """The API and the web app share one port, so `ui_port` is accepted and unused; `ui=False` opens no browser."""

    def __init__(
        self,
        port: int = 8000,
        ui_port: int = 5173,
        open_browser: bool = True,
        verbose: bool = True,
        reload: bool = False,
        ui: bool = True,
    ) -> None:
        self.port = port
        self._open_browser, self._verbose, self._reload = open_browser and ui, verbose, reload
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return f"http://{_HOST}:{self.port}"

    def start(self) -> Self:
        """Returns once the server is ready. The first start downloads the model, which can take minutes."""
        self._claim_port()
        arguments = ["--host", _HOST, "--port", str(self.port), "--reload" if self._reload else "--no-reload"]
        from_file = {name: value for name, value in dotenv_values(".env", encoding="utf-8-sig").items() if value}
        variables = {**from_file, **os.environ, "EVENHAND_ENABLE_SHUTDOWN_ENDPOINT": "true"}
        if not self._verbose:
            variables["EVENHAND_LOG_LEVEL"] = "WARNING"
        process = subprocess.Popen([sys.executable, "-m", "evenhand", "serve", *arguments], env=variables)
        self._process = process
        atexit.register(self.stop)
        while not self._is_ready():
            if process.poll() is not None:
                raise ConfigurationError(f"the server stopped with status {process.returncode}: it printed why")
            time.sleep(0.2)
        if self._open_browser:
            webbrowser.open(self.url)
        return self

    def wait(self) -> None:
        """Until Ctrl+C, or until `POST /v1/shutdown` stops the server."""
        with suppress(KeyboardInterrupt):
            if self._process:
                self._process.wait()

    def stop(self) -> None:
        atexit.unregister(self.stop)
        if self._process and self._process.poll() is None:
            self._process.terminate()
            try:
                self._process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _claim_port(self) -> None:
        """Otherwise another server on that port would be taken for ours."""
        try:
            with socket.create_server((_HOST, self.port)) as trial:
                self.port = trial.getsockname()[1]
        except OSError as error:
            raise ConfigurationError(f"cannot listen on port {self.port}: {error.strerror}") from error

    def _is_ready(self) -> bool:
        with suppress(OSError), closing(http.client.HTTPConnection(_HOST, self.port, timeout=10)) as connection:
            connection.request("GET", "/ready")
            return connection.getresponse().status == http.client.OK
        return False


def start(
    port: int = 8000,
    ui_port: int = 5173,
    open_browser: bool = True,
    verbose: bool = True,
    reload: bool = False,
    ui: bool = True,
) -> None:
    """Runs the server until Ctrl+C or `POST /v1/shutdown`. `ServerLauncher` starts it and returns."""
    with ServerLauncher(port, ui_port, open_browser, verbose, reload, ui) as launcher:
        launcher.wait()
