"""The one settings model, put together from a section for each area."""

from typing import Any

from pydantic import ValidationError

from evenhand.core.errors import ConfigurationError, describe
from evenhand.core.settings.engine import EngineSettings
from evenhand.core.settings.images import ImageSettings
from evenhand.core.settings.providers import ProviderSettings
from evenhand.core.settings.risk import RiskSettings
from evenhand.core.settings.server import ServerSettings
from evenhand.core.settings.tracing import TracingSettings
from evenhand.core.settings.translation import TranslationSettings
from evenhand.core.settings.wording import WordingSettings


class Settings(
    RiskSettings,
    EngineSettings,
    ServerSettings,
    ImageSettings,
    ProviderSettings,
    WordingSettings,
    TranslationSettings,
    TracingSettings,
):
    """Each field is a keyword of `Evenhand(...)` and an `EVENHAND_*` variable. The keyword wins."""


def load_settings(**overrides: Any) -> Settings:
    """A keyword that is None counts as not given."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        raise ConfigurationError(f"bad setting: {describe(error)}") from error
