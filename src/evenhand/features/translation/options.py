"""What a caller can set for one translation."""

import re
from typing import Annotated

from pydantic import AfterValidator

from evenhand.features.shape import Options

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*")
_NAMED = {"english": "en", "anglais": "en", "eng": "en", "french": "fr", "français": "fr", "fra": "fr", "fre": "fr"}


def language_code(given: str) -> str | None:
    """The language alone: "fr" for "fr-CA" or "French"."""
    name = given.strip().lower()
    return _NAMED.get(name) or (tag[1] if (tag := _TAG.fullmatch(name)) else None)


def _checked(given: str) -> str:
    if code := language_code(given):
        return code
    raise ValueError("give a language code, such as en or fr")


Language = Annotated[str, AfterValidator(_checked)]


class TranslationOptions(Options):
    target: Language | None = None
    """By default English goes into French, and anything else into English."""
    source: Language | None = None
    """By default the document's `lang`, or else the language that is identified."""
