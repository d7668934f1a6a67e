"""Forseti's provider interface, in both directions: the masking client seen as one, and a user's own put behind it."""

import asyncio
import inspect
import json
import uuid
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from pydantic import ValidationError

from evenhand.api import Evenhand
from evenhand.compat.config import forseti_name, shared_engine
from evenhand.core.document import Document
from evenhand.core.errors import describe
from evenhand.core.events import Emitter
from evenhand.features.shape import Options
from evenhand.tools.llm.protocol import Call, Completion, Message, ProviderError

__all__ = ["CompletionResponse", "LLMProvider", "MaskedProvider", "Message", "get_provider"]


@dataclass
class CompletionResponse:
    content: str
    model: str = ""
    usage: dict[str, int] = field(default_factory=dict)
    raw_response: object = None

    def to_dict(self) -> dict[str, Any]:
        return {"content": self.content, "model": self.model, "usage": self.usage}


class LLMProvider(ABC):
    """Subclass it, with a `name` and a `model`, for a provider of your own. It is sent masked text."""

    @abstractmethod
    async def complete(
        self,
        messages: Sequence[Message],
        temperature: float = 0.7,
        max_tokens: int | None = None,
        json_mode: bool = False,
    ) -> CompletionResponse: ...


class MaskedProvider(LLMProvider):
    """What a feature is given. It also has the masking client's own methods, such as `ask`."""

    def __init__(self, engine: Evenhand, name: str | None = None, own: "OwnProvider | None" = None) -> None:
        try:
            self._choice = Options.model_validate({"provider": name}).provider
        except ValidationError as error:
            raise ValueError(f"unknown provider {name!r}: {describe(error)}") from error
        self.engine, self._own = engine, own
        self._client = engine.tools.llm.using(self._choice)
        self.name = forseti_name(self._client.name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._client, name)

    async def complete(
        self,
        messages: Sequence[Message | Mapping[str, Any]],
        temperature: float = 0.7,
        max_tokens: int | None = None,
        json_mode: bool = False,
    ) -> CompletionResponse:
        """Masks the messages and restores the reply. Raises `ProviderError` if there is none."""
        self._note_loop()
        given = [Message(m["role"], m["content"]) if isinstance(m, Mapping) else m for m in messages]
        events = Emitter(str(uuid.uuid4()), self.engine.tools.tracing.subscribers())
        client = self._client.using(temperature=temperature, max_tokens=max_tokens, events=events)
        events.emit("workflow_start", "A feature asks its provider", input_type="text", workflow_id="complete")
        answer = await asyncio.to_thread(client.chat, given, cast("type[Any]", dict if json_mode else str))
        events.emit("analysis_complete", "The provider was asked", result=[])
        if answer.error:
            raise ProviderError(answer.error)
        content = json.dumps(answer.value, ensure_ascii=False) if json_mode else str(answer.value)
        return CompletionResponse(content, answer.model, {"total_tokens": answer.tokens_used})

    async def review(self, feature: str, documents: Sequence[Document], **options: Any) -> list[Any]:
        """Runs one of Evenhand's features with this provider, off the event loop."""
        self._note_loop()
        return await asyncio.to_thread(
            lambda: list(self.engine.run(feature, documents, provider=self._choice, **options))
        )

    def _note_loop(self) -> None:
        if self._own:
            self._own.loop = asyncio.get_running_loop()


class OwnProvider:
    """A provider written for Forseti, as Evenhand's client calls it."""

    def __init__(self, provider: Any) -> None:
        self._provider = provider
        self.name = str(getattr(provider, "name", "custom"))
        self.model = str(getattr(provider, "model", self.name))
        self.trusted = getattr(provider, "trusted", False)
        self.loop: asyncio.AbstractEventLoop | None = None
        """The application's, to which the provider's HTTP client may be bound."""

    def complete(self, call: Call) -> Completion:
        # A call for any JSON object has no schema, and providers' JSON modes require the word in a message.
        wants_json = call.schema is not None or any("json" in message.content.lower() for message in call.messages)
        request = self._provider.complete(
            messages=list(call.messages), temperature=call.temperature, max_tokens=call.max_tokens, json_mode=wants_json
        )
        bounded = asyncio.wait_for(request, call.timeout)
        if self.loop and self.loop.is_running():
            response = asyncio.run_coroutine_threadsafe(bounded, self.loop).result(call.timeout + 1)
        else:
            response = asyncio.run(bounded)
        usage = getattr(response, "usage", None) or {}
        return Completion(
            response.content,
            usage.get("input_tokens") or usage.get("prompt_tokens") or 0,
            usage.get("output_tokens") or usage.get("completion_tokens") or 0,
        )


def get_provider(name: str | None = None) -> MaskedProvider:
    """The provider of this name, or the one that the environment names. With none, only local features answer."""
    return MaskedProvider(shared_engine(), name)


def behind_the_mask(provider: object, engine: Evenhand | None = None) -> MaskedProvider:
    """Takes a provider of Forseti's kind, of Evenhand's, or one that is already masked."""
    if isinstance(provider, MaskedProvider):
        return provider
    own = OwnProvider(provider) if inspect.iscoroutinefunction(getattr(provider, "complete", None)) else None
    return MaskedProvider(Evenhand((engine or shared_engine()).tools.with_provider(own or provider)), own=own)
