"""What every section of the settings shares."""

from pydantic import AliasChoices
from pydantic_settings import BaseSettings, SettingsConfigDict


class Section(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="EVENHAND_",
        env_ignore_empty=True,
        extra="forbid",
        frozen=True,
        protected_namespaces=(),
        use_attribute_docstrings=True,
        validate_by_name=True,
    )


def variables(name: str, *aliases: str) -> AliasChoices:
    """Our own variable for the field `name`, which wins, then those of FairSense and Forseti."""
    return AliasChoices(f"EVENHAND_{name.upper()}", *aliases)
