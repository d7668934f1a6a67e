"""Settings of masking and correction."""

from typing import Annotated

from pydantic import AnyHttpUrl, Field, field_validator
from pydantic_settings import NoDecode

from evenhand.core.settings.base import Section


class WordingSettings(Section):
    phone_regions: Annotated[tuple[str, ...], NoDecode] = ("FR", "GB", "US", "BE", "CH")
    """Countries whose telephone numbers are masked even without a country code, separated by commas."""

    languagetool_url: AnyHttpUrl | None = None
    """A LanguageTool server, such as http://localhost:8081, that `correct` also asks."""

    languagetool_trusted: bool = False
    """Send that server the text as it is. Otherwise personal data is masked first."""

    languagetool_timeout_seconds: float = Field(default=20, gt=0)
    """How long to wait for each of its answers."""

    @field_validator("phone_regions", mode="before")
    @classmethod
    def _country_codes(cls, given: str | tuple[str, ...]) -> list[str]:
        return [code.strip().upper() for code in (given.split(",") if isinstance(given, str) else given)]
