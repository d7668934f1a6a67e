"""The providers of one engine, each made on first use, and the replies that they have given."""

import threading
from dataclasses import dataclass
from typing import cast

from cachetools import TTLCache

from evenhand.core.errors import ConfigurationError
from evenhand.core.settings import Settings
from evenhand.tools.llm.endpoints import endpoint
from evenhand.tools.llm.fake import FakeProvider
from evenhand.tools.llm.gate import Gate
from evenhand.tools.llm.protocol import ImageLimits, Provider

_CACHED_CHARACTERS = 20_000_000
_ENTRY_OVERHEAD = 300


@dataclass(frozen=True)
class Line:
    """One provider, with what is known of it and the limits on its use."""

    provider: Provider
    name: str
    model: str
    trusted: bool
    is_fake: bool
    image_limits: ImageLimits | None
    gate: Gate
    timeout: float
    deadline: float
    retries: int


class Lines:
    def __init__(self, settings: Settings, own: object = None) -> None:
        if own is not None and not callable(getattr(own, "complete", None)):
            raise ConfigurationError("the llm tool must be a provider: an object with a complete(call) method")
        self.settings = settings
        self._lock = threading.Lock()
        self._gates: dict[str, Gate] = {}
        self._lines: dict[tuple[str, bool], Line] = {}
        self._own = None if own is None else self._line(cast("Provider", own))
        self.default = self._own.name if self._own else settings.llm_provider
        self._replies: TTLCache[str, str] = TTLCache(
            _CACHED_CHARACTERS, settings.llm_cache_ttl_seconds, getsizeof=lambda reply: len(reply) + _ENTRY_OVERHEAD
        )

    def chain(self, first: str) -> list[str]:
        names = dict.fromkeys([first, *self.settings.llm_fallbacks])
        return [] if first == "none" else [name for name in names if name != "none"]

    def get(self, name: str, *, first: bool) -> Line:
        """Raises `ToolUnavailableError` if its settings make no sense."""
        if self._own and name == self._own.name:
            return self._own
        with self._lock:
            if (name, first) not in self._lines:
                self._lines[name, first] = self._line(self._provider(name, first))
            return self._lines[name, first]

    def recall(self, key: str) -> str | None:
        with self._lock:
            return self._replies.get(key)

    def remember(self, key: str, reply: str) -> None:
        if self.settings.llm_cache_enabled and len(reply) < _CACHED_CHARACTERS / 10:
            with self._lock:
                self._replies[key] = reply

    def forget(self) -> None:
        with self._lock:
            self._replies.clear()

    def _provider(self, name: str, first: bool) -> Provider:
        if name == "fake":
            return FakeProvider()
        from evenhand.tools.llm.hosted import HostedProvider

        return HostedProvider(endpoint(name, self.settings, first=first), local_only=self.settings.llm_local_only)

    def _line(self, provider: Provider) -> Line:
        settings, name = self.settings, str(getattr(provider, "name", "custom"))
        own_interval = settings.gemini_rate_limit if name == "gemini" else None
        gate = Gate(settings.llm_concurrency, settings.llm_rate_limit if own_interval is None else own_interval)
        timeout = settings.llm_timeout_seconds or (120.0 if name == "ollama" else 30.0)
        return Line(
            provider,
            name,
            model=str(getattr(provider, "model", name)),
            trusted=getattr(provider, "trusted", False) is True or name in (settings.llm_trusted or ()),
            is_fake=bool(getattr(provider, "is_fake", False)),
            image_limits=getattr(provider, "image_limits", None),
            gate=self._gates.setdefault(name, gate),
            timeout=timeout,
            deadline=settings.llm_deadline_seconds or 2 * timeout,
            retries=settings.llm_max_retries,
        )
