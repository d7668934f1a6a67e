"""The result of categorising."""

from evenhand.core.result import Result
from evenhand.core.source import Cell


class CategoryResult(Result):
    category: str | None = None
    original_category: str | None = None
    """The author's category, when it was changed."""
    reasoning: str = ""
    confidence: float = 0.0

    @property
    def outcome(self) -> str:
        return self.category or "no category"

    def columns(self) -> dict[str, Cell]:
        return {"category": self.category, "confidence": round(self.confidence, 2)}

    def details(self) -> dict[str, str]:
        changed = f" (was {self.original_category})" if self.original_category else ""
        return {"Category": f"{self.category}{changed}"} if self.category else {}
