"""What a translator does."""

from collections.abc import Sequence
from typing import Protocol


class Translator(Protocol):
    """Safe to call from several threads. Raises `ToolUnavailableError` for a direction that it cannot translate."""

    def translate(self, sentences: Sequence[str], source: str, target: str) -> list[list[str]]:
        """For each sentence, its possible translations, best first. There may be none."""

    def version(self, source: str, target: str) -> str:
        """The model's name, for a result's metadata."""
