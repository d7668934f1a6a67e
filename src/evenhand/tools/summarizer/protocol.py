"""What a summariser does."""

from collections.abc import Sequence
from typing import Protocol

from evenhand.core.finding import Finding


class Summarizer(Protocol):
    def summarize(self, findings: Sequence[Finding], language: str, max_length: int) -> str:
        """What was found, gravest first, in at most `max_length` characters."""
