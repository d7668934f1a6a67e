"""Settings of language models."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import NoDecode

from evenhand.core.settings.base import Section, variables

_OTHER_NAMES = {"claude": "anthropic", "local": "ollama"}


def _usual_name(name: Any) -> Any:
    return _OTHER_NAMES.get(name.strip().lower(), name.strip().lower()) if isinstance(name, str) else name


def _listed(names: Any) -> Any:
    return names.replace(",", " ").split() if isinstance(names, str) else names


ProviderName = Annotated[
    Literal["none", "openai", "anthropic", "gemini", "mistral", "ollama", "fake"], BeforeValidator(_usual_name)
]
ProviderNames = Annotated[tuple[ProviderName, ...], NoDecode, BeforeValidator(_listed)]
Escalation = Literal["always", "uncertain"]


def _also(name: str, *aliases: str, default: Any = None, **limits: Any) -> Any:
    return Field(default=default, validation_alias=variables(name, *aliases), **limits)


class ProviderSettings(Section):
    llm_provider: ProviderName = _also("llm_provider", "FAIRSENSE_LLM_PROVIDER", "DEFAULT_PROVIDER", default="none")
    """The language model's provider. With `none`, no text leaves the machine, whatever keys are set."""

    llm_fallbacks: ProviderNames = ()
    """Providers to ask in turn when the first fails, separated by commas."""

    llm_allowed: ProviderNames = ()
    """Further providers that a request to the server may name, beside `llm_provider` and the fallbacks."""

    llm_trusted: ProviderNames | None = None
    """Providers that may see personal data, or `none`. By default only Ollama on this machine may."""

    llm_local_only: bool = False
    """Refuse every provider whose address is not on this machine."""

    escalate: Escalation = "always"
    """Ask the language model about every text, or only about those that the local engine is unsure of."""

    llm_model_name: str | None = _also("llm_model_name", "FAIRSENSE_LLM_MODEL_NAME")
    """The model of `llm_provider`, instead of its default."""

    llm_api_key: SecretStr | None = _also("llm_api_key", "FAIRSENSE_LLM_API_KEY")
    """The key of `llm_provider`."""

    llm_base_url: str | None = _also("llm_base_url", "FAIRSENSE_LLM_BASE_URL")
    """The address of `llm_provider`, such as that of any OpenAI-compatible server."""

    llm_vision: bool | None = None
    """Whether the model of `llm_provider` reads pictures. By default all do but Ollama's and those at another URL."""

    llm_temperature: float = _also("llm_temperature", "FAIRSENSE_LLM_TEMPERATURE", default=0.0, ge=0, le=2)
    """Sent to the models that accept one."""

    llm_max_tokens: int = _also("llm_max_tokens", "FAIRSENSE_LLM_MAX_TOKENS", default=4000, gt=0)
    """The longest reply."""

    llm_timeout_seconds: float | None = _also("llm_timeout_seconds", "FAIRSENSE_LLM_TIMEOUT_SECONDS", gt=0)
    """How long one request may take. By default 30 seconds, and 120 for Ollama."""

    llm_deadline_seconds: float | None = Field(default=None, gt=0)
    """How long one provider may take over one question, waits and retries included. By default twice the time-out."""

    llm_max_retries: int = Field(default=2, ge=0, le=10)
    """Further requests after a rate limit, a server error or a lost connection."""

    llm_concurrency: int = Field(default=4, ge=1, le=256)
    """The most requests in flight to one provider."""

    llm_rate_limit: float = Field(default=0, ge=0)
    """The fewest seconds between two requests to one provider."""

    llm_cache_enabled: bool = _also(
        "llm_cache_enabled", "FAIRSENSE_LLM_CACHE_ENABLED", "FAIRSENSE_CACHE_ENABLED", default=True
    )
    """Keep masked replies in memory, so that the same question is paid for once."""

    llm_cache_ttl_seconds: float = _also("llm_cache_ttl_seconds", "FAIRSENSE_CACHE_TTL_SECONDS", default=3600, gt=0)
    """How long a reply is kept."""

    bias_evaluator_min_score: int = _also(
        "bias_evaluator_min_score", "FAIRSENSE_BIAS_EVALUATOR_MIN_SCORE", default=75, ge=0, le=100
    )
    """The critic's pass mark for a bias review. At 0 the critic is not asked."""

    openai_api_key: SecretStr | None = _also("openai_api_key", "OPENAI_API_KEY")
    """OpenAI's key."""

    openai_base_url: str | None = _also("openai_base_url", "OPENAI_BASE_URL")
    """An OpenAI-compatible server, instead of OpenAI."""

    openai_model: str = "gpt-6-luna"
    """OpenAI's model."""

    anthropic_api_key: SecretStr | None = _also("anthropic_api_key", "ANTHROPIC_API_KEY")
    """Anthropic's key."""

    anthropic_model: str = _also("anthropic_model", "CLAUDE_MODEL", default="claude-haiku-5-5")
    """Anthropic's model."""

    gemini_api_key: SecretStr | None = _also("gemini_api_key", "GOOGLE_API_KEY", "GEMINI_API_KEY")
    """Gemini's key."""

    gemini_model: str = _also("gemini_model", "GEMINI_MODEL", default="gemini-3.5-flash-lite")
    """Gemini's model."""

    gemini_rate_limit: float | None = _also("gemini_rate_limit", "GEMINI_RATE_LIMIT", ge=0)
    """The fewest seconds between two requests to Gemini, instead of `llm_rate_limit`."""

    mistral_api_key: SecretStr | None = _also("mistral_api_key", "MISTRAL_API_KEY")
    """Mistral's key."""

    mistral_model: str = _also("mistral_model", "MISTRAL_MODEL", default="mistral-small-latest")
    """Mistral's model."""

    ollama_host: str = _also("ollama_host", "OLLAMA_HOST", default="http://localhost:11434")
    """Ollama's address."""

    ollama_model: str = _also("ollama_model", "OLLAMA_MODEL", default="qwen3.5:2b")
    """Ollama's model."""
