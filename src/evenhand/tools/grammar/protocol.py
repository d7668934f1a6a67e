"""What a grammar checker does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

RemarkType = Literal["spelling", "grammar", "typography", "clarity"]


@dataclass(frozen=True, slots=True)
class Remark:
    """Something to change in a string, with offsets in code points."""

    type: RemarkType
    start: int
    end: int
    explanation: str
    source: str
    replacement: str | None = None
    """Set only when the change is safe to make."""
    suggestion: str | None = None


class GrammarChecker(Protocol):
    def check(self, texts: Sequence[str], language: str) -> list[list[Remark]]:
        """The remarks on each string of one document. Raises `ToolUnavailableError` when it cannot answer."""
