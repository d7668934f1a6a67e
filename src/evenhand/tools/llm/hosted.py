"""The five providers. Their SDKs are extras, and load at the first question."""

import asyncio
import threading
from functools import cache
from typing import TYPE_CHECKING

from evenhand.core.errors import ToolUnavailableError
from evenhand.tools.llm.endpoints import Endpoint, is_loopback
from evenhand.tools.llm.protocol import Call, Completion

if TYPE_CHECKING:
    from pydantic_ai.models import Model

_LOADING = threading.Lock()


class HostedProvider:
    def __init__(self, endpoint: Endpoint, *, local_only: bool) -> None:
        self.name, self.model = endpoint.name, endpoint.model
        self.trusted, self.image_limits = endpoint.trusted, endpoint.image_limits
        self._endpoint, self._local_only = endpoint, local_only
        self._ready: tuple[Model, asyncio.AbstractEventLoop] | None = None

    def prepare(self) -> "tuple[Model, asyncio.AbstractEventLoop]":
        """Raises `ToolUnavailableError`, saying what to install or set."""
        endpoint = self._endpoint
        if endpoint.is_official and not endpoint.key:
            raise ToolUnavailableError(f"it needs a key: set {self.name.upper()}_API_KEY or EVENHAND_LLM_API_KEY")
        if self._local_only and not is_loopback(endpoint.url):
            raise ToolUnavailableError("it is not on this machine, and EVENHAND_LLM_LOCAL_ONLY is set")
        with _LOADING:
            self._ready = self._ready or (self._build(), _event_loop())
            return self._ready

    def complete(self, call: Call) -> Completion:
        model, loop = self.prepare()
        from evenhand.tools.llm.wire import request

        return asyncio.run_coroutine_threadsafe(request(model, call), loop).result()

    def _build(self) -> "Model":
        try:
            from evenhand.tools.llm.sdks import build_model

            return build_model(self._endpoint)
        except ImportError as error:
            raise ToolUnavailableError(f"it is not installed: run pip install 'evenhand[{self.name}]'") from error
        except Exception as error:
            raise ToolUnavailableError(f"its SDK cannot be set up ({type(error).__name__})") from error


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """The SDKs are asynchronous, and their pooled connections belong to one loop, whichever thread calls."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="evenhand-llm-loop", daemon=True).start()
    return loop
