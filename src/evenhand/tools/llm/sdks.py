"""Builds each provider's pydantic-ai model. The SDKs' own retries are off: the client does the waiting."""

from collections.abc import Callable

import httpx2
from pydantic_ai.models import Model

from evenhand.tools.llm.endpoints import Endpoint, is_loopback

# Given in place of a missing key, so that an SDK does not look in the environment for one.
_NO_KEY = "none"
_CONNECT_SECONDS = 4.0


def build_model(endpoint: Endpoint) -> Model:
    # A proxy named in the environment would take a trusted local provider's texts off the machine.
    http = httpx2.AsyncClient(
        timeout=httpx2.Timeout(600, connect=_CONNECT_SECONDS), trust_env=not is_loopback(endpoint.url)
    )
    return _BUILDERS[endpoint.name](endpoint, endpoint.key or _NO_KEY, http)


def _openai(endpoint: Endpoint, key: str, http: httpx2.AsyncClient) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    client = AsyncOpenAI(api_key=key, base_url=endpoint.url, http_client=http, max_retries=0)
    return OpenAIChatModel(endpoint.model, provider=OpenAIProvider(openai_client=client))


def _ollama(endpoint: Endpoint, key: str, http: httpx2.AsyncClient) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.ollama import OllamaModel
    from pydantic_ai.models.openai import OpenAIChatModelSettings
    from pydantic_ai.providers.ollama import OllamaProvider

    client = AsyncOpenAI(api_key=key, base_url=endpoint.url, http_client=http, max_retries=0)
    # Ollama's models think unless told not to, which can use up a small context before the answer starts.
    direct = OpenAIChatModelSettings(openai_reasoning_effort="none")
    return OllamaModel(endpoint.model, provider=OllamaProvider(openai_client=client), settings=direct)


def _anthropic(endpoint: Endpoint, key: str, http: httpx2.AsyncClient) -> Model:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    client = AsyncAnthropic(api_key=key, base_url=endpoint.url, http_client=http, max_retries=0)
    return AnthropicModel(endpoint.model, provider=AnthropicProvider(anthropic_client=client))


def _gemini(endpoint: Endpoint, key: str, http: httpx2.AsyncClient) -> Model:
    from google.genai.types import HttpRetryOptions
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    once = HttpRetryOptions(attempts=1)
    provider = GoogleProvider(api_key=key, base_url=endpoint.url, http_client=http, retry_options=once)
    return GoogleModel(endpoint.model, provider=provider)


def _mistral(endpoint: Endpoint, key: str, http: httpx2.AsyncClient) -> Model:
    from mistralai.client import Mistral
    from pydantic_ai.models.mistral import MistralModel
    from pydantic_ai.providers.mistral import MistralProvider

    client = Mistral(api_key=key, server_url=endpoint.url, async_client=http, retry_config=None)
    return MistralModel(endpoint.model, provider=MistralProvider(mistral_client=client))


_BUILDERS: dict[str, Callable[[Endpoint, str, httpx2.AsyncClient], Model]] = {
    "openai": _openai,
    "anthropic": _anthropic,
    "gemini": _gemini,
    "mistral": _mistral,
    "ollama": _ollama,
}
