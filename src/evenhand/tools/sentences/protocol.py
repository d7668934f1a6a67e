"""What a sentence splitter does."""

from collections.abc import Sequence
from typing import Protocol


class SentenceSplitter(Protocol):
    def split(self, texts: Sequence[tuple[str, str]]) -> list[list[tuple[int, int]]]:
        """For each text and its language, the offsets of its sentences. They leave out nothing but white space."""
