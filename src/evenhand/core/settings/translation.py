"""Settings of offline translation."""

from typing import Annotated

from pydantic import Field, field_validator
from pydantic_settings import NoDecode

from evenhand.core.settings.base import Section


class TranslationSettings(Section):
    translation_model: str = Field(default="Helsinki-NLP/opus-mt-{source}-{target}", min_length=1)
    """An OPUS-MT or T5 model: its name on Hugging Face, or a folder. `{source}` and `{target}` are language codes."""

    translation_languages: Annotated[tuple[str, ...], NoDecode] = ("en", "fr")
    """The languages translated offline, separated by commas. Each direction that is asked for downloads a model."""

    translation_beam_size: int = Field(default=4, ge=1, le=16)
    """How many translations of a sentence the offline model weighs. 1 is the fastest."""

    @field_validator("translation_languages", mode="before")
    @classmethod
    def _language_codes(cls, given: str | tuple[str, ...]) -> list[str]:
        return [code.strip().lower() for code in (given.split(",") if isinstance(given, str) else given)]
