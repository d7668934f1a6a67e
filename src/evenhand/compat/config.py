"""Settings as the two systems read them: from the environment, then from `.env` in the current folder."""

import threading

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError
from pydantic_settings import SettingsConfigDict

from evenhand.api import Evenhand
from evenhand.core.errors import ConfigurationError, describe
from evenhand.core.settings import Settings
from evenhand.tools.registry import create_tool_registry

_lock = threading.Lock()
_latest: list[Evenhand] = []


class _WithDotenv(Settings):
    # The file belongs to the application, which keeps variables of its own there.
    model_config = SettingsConfigDict(env_file=".env", env_file_encoding="utf-8-sig", dotenv_filtering="only_existing")


class ProviderConfig(BaseModel):
    """Forseti's names for the settings of providers. `default_provider` is `none` until one is named."""

    model_config = ConfigDict(frozen=True)

    default_provider: str
    gemini_model: str
    gemini_rate_limit: float
    claude_model: str
    mistral_model: str
    ollama_host: str
    ollama_model: str
    openai_model: str
    google_api_key: str | None = Field(repr=False)
    gemini_api_key: str | None = Field(repr=False)
    anthropic_api_key: str | None = Field(repr=False)
    mistral_api_key: str | None = Field(repr=False)
    openai_api_key: str | None = Field(repr=False)

    @property
    def effective_google_key(self) -> str | None:
        return self.google_api_key


def get_config() -> ProviderConfig:
    settings = current_settings()
    same = {"gemini_model", "mistral_model", "ollama_host", "ollama_model", "openai_model"}
    return ProviderConfig(
        **settings.model_dump(include=same),
        default_provider=forseti_name(settings.llm_provider),
        gemini_rate_limit=settings.llm_rate_limit if settings.gemini_rate_limit is None else settings.gemini_rate_limit,
        claude_model=settings.anthropic_model,
        google_api_key=_revealed(settings.gemini_api_key),
        gemini_api_key=_revealed(settings.gemini_api_key),
        anthropic_api_key=_revealed(settings.anthropic_api_key),
        mistral_api_key=_revealed(settings.mistral_api_key),
        openai_api_key=_revealed(settings.openai_api_key),
    )


def forseti_name(provider: str) -> str:
    return "claude" if provider == "anthropic" else provider


def current_settings() -> Settings:
    try:
        return _WithDotenv()
    except (ValidationError, UnicodeError) as error:
        raise ConfigurationError(f"bad setting, in the environment or in .env: {describe(error)}") from error


def shared_engine() -> Evenhand:
    """Programs make an agent for each request, and must not load the model each time."""
    settings = current_settings()
    with _lock:
        if not _latest or _latest[0].settings != settings:
            _latest[:] = [Evenhand(create_tool_registry(settings))]
        return _latest[0]


def _revealed(key: SecretStr | None) -> str | None:
    return key.get_secret_value() if key else None
