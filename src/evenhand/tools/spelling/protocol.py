"""What a speller does. Words are given in lower case."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

Slip = Literal["listed", "accent", "swap", "doubling", "sound", "omission", "insertion"]


@dataclass(frozen=True, slots=True)
class Suggestion:
    word: str
    slip: Slip
    """What turns it into the word that was typed."""
    frequency: float


class Dictionary(Protocol):
    def frequency(self, word: str) -> float:
        """Uses in a million words; 0 for a word that is not listed."""

    def knows(self, word: str) -> bool:
        """Whether it is listed, or is an accepted spelling of a word that is."""

    def could_exist(self, word: str) -> bool:
        """Whether it is known, or made from a known word with a prefix or an ending."""

    def suggest(self, word: str) -> Sequence[Suggestion]:
        """The known words that are one slip away, the most frequent first."""


class Speller(Protocol):
    def dictionary(self, language: str) -> Dictionary:
        """Loaded on first use."""
