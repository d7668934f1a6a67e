"""What the settings say of each provider: where it is, with which key and model, and whether to trust it."""

import ipaddress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.tools.llm.protocol import ImageLimits

OPENAI_URL = "https://api.openai.com/v1"

_URLS = {
    "openai": OPENAI_URL,
    "anthropic": "https://api.anthropic.com",
    "gemini": "https://generativelanguage.googleapis.com",
    "mistral": "https://api.mistral.ai",
}
_IMAGE_LIMITS = {
    "openai": ImageLimits(max_bytes=20_000_000),
    "anthropic": ImageLimits(),
    "gemini": ImageLimits(max_bytes=14_000_000),
    "mistral": ImageLimits(),
    "ollama": ImageLimits(("image/png", "image/jpeg"), max_bytes=20_000_000),
}
_OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Endpoint:
    name: str
    model: str
    url: str
    key: str | None = field(repr=False)
    trusted: bool
    image_limits: ImageLimits | None

    @property
    def is_official(self) -> bool:
        return self.url == _URLS.get(self.name)


def endpoint(name: str, settings: Settings, *, first: bool) -> Endpoint:
    """`first` tells the provider that was asked for from a fallback."""
    model, key = getattr(settings, f"{name}_model"), getattr(settings, f"{name}_api_key", None)
    url = {"openai": settings.openai_base_url, "ollama": settings.ollama_host}.get(name) or _URLS[name]
    vision = None
    # The general settings describe one provider, and another must never be handed its key.
    if name == settings.llm_provider or (first and settings.llm_provider in ("none", "fake")):
        model, key, url = settings.llm_model_name or model, settings.llm_api_key or key, settings.llm_base_url or url
        vision = settings.llm_vision
    url = _checked(name, url.strip().rstrip("/"))
    if settings.llm_trusted is None:
        # Ollama passes a model tagged "cloud" on to its own servers.
        trusted = name == "ollama" and is_loopback(url) and not model.lower().endswith("cloud")
    else:
        trusted = name in settings.llm_trusted
    sees = url == _URLS.get(name) if vision is None else vision
    secret = key.get_secret_value().strip() if key else None
    return Endpoint(name, model, url, secret, trusted, _IMAGE_LIMITS[name] if sees else None)


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _checked(name: str, url: str) -> str:
    try:
        if name == "ollama":
            url = _ollama_url(url)
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise ToolUnavailableError("its address is not a URL such as https://host/v1")


def _ollama_url(host: str) -> str:
    """OLLAMA_HOST is also the server's own setting, so it can be "0.0.0.0" or ":11434"."""
    parts = urlsplit(host if "://" in host else f"http://{host}")
    if "://" not in host and parts.port is None:
        parts = parts._replace(netloc=f"{parts.netloc}:{_OLLAMA_PORT}")
    if parts.hostname in (None, "0.0.0.0", "::"):
        parts = parts._replace(netloc=f"127.0.0.1:{parts.port or _OLLAMA_PORT}")
    return f"{parts.geturl().removesuffix('/v1')}/v1"
