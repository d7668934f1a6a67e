"""What a language identifier does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

LANGUAGES = ("en", "fr")
"""The languages that have rules and measured accuracy."""


@dataclass(frozen=True, slots=True)
class Guess:
    language: str
    """The likelier of `LANGUAGES`."""
    sure: bool
    """False when the text is too short or too mixed to rule the other one out."""
    other: str | None = None
    """The language that the text is really in, when that is plainly none of `LANGUAGES`."""


class LanguageIdentifier(Protocol):
    def identify(self, texts: Sequence[str]) -> list[Guess]: ...
