"""What a provider does: one request, one reply. Masking, retries and validation are the client's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from evenhand.core.errors import EvenhandError

Finish = Literal["stop", "length", "refusal"]


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Image:
    data: bytes
    media_type: str
    redacted: bool = False
    """The sender has covered the personal data that can be read in it. Else only a trusted provider gets it."""


@dataclass(frozen=True, slots=True)
class ImageLimits:
    """What a provider takes. The sender converts and shrinks a picture to fit."""

    media_types: tuple[str, ...] = ("image/png", "image/jpeg", "image/webp")
    max_bytes: int = 7_000_000
    """Before base64, which adds a third."""
    max_side: int = 8000


@dataclass(frozen=True)
class Call:
    """Already masked, unless the provider is trusted."""

    messages: Sequence[Message]
    schema: Mapping[str, Any] | None = None
    """The JSON Schema of the reply; None for free text."""
    images: Sequence[Image] = ()
    """They belong to the last message."""
    temperature: float = 0.0
    max_tokens: int = 4000
    timeout: float = 30.0
    """Seconds after which the provider must give up."""
    prompt: str = "chat"
    """The prompt's name."""


@dataclass(frozen=True)
class Completion:
    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    finish: Finish = "stop"


class ProviderError(EvenhandError):
    """A request failed. The message goes into results and events, so it never quotes a text or a key."""

    def __init__(
        self, message: str, *, transient: bool = False, retry_after: float | None = None, outage: bool = True
    ) -> None:
        super().__init__(message)
        self.transient = transient
        """The same request may work a moment later."""
        self.retry_after = retry_after
        """Seconds that the provider asks us to wait."""
        self.outage = outage
        """Other requests would fail too."""


class Provider(Protocol):
    """Safe to call from several threads.

    It may also have `name`, `model`, `trusted` (it may see personal data) and `image_limits` (it reads pictures).
    """

    def complete(self, call: Call) -> Completion | str: ...
