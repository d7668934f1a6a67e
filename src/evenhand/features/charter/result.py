"""The result of checking a contribution against a charter."""

from typing import Literal

from pydantic import Field, computed_field

from evenhand.core.source import Cell
from evenhand.features.category.result import CategoryResult

Verdict = Literal["accept", "review", "reject"]


class ValidationResult(CategoryResult):
    verdict: Verdict = "review"
    """A contribution that could not be checked is for a person to review."""
    violations: list[str] = Field(default_factory=list)
    """For each rule that is broken, its clause and the words at fault."""
    encouraged_aspects: list[str] = Field(default_factory=list)
    reasoning: str = ""
    """The reasons for the verdict, in the author's language and fit to send to them."""
    confidence: float = 0.0
    """In the verdict."""
    category_reasoning: str = ""
    category_confidence: float = 0.0
    scores: dict[str, float] = Field(default_factory=dict)
    """Toxicity, profanity and each rule that was checked, from 0 to 1."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def is_valid(self) -> bool:
        return self.verdict == "accept"

    @property
    def needs_action(self) -> bool:
        return not self.is_valid

    @property
    def outcome(self) -> str:
        return self.verdict

    def columns(self) -> dict[str, Cell]:
        return {
            "verdict": self.verdict,
            "reasons": self.reasoning,
            "category": self.category,
            "verdict_confidence": round(self.confidence, 2),
            "encouraged": ", ".join(self.encouraged_aspects),
        }

    def details(self) -> dict[str, str]:
        shown = {"Reasons": self.needs_action and self.reasoning, "Encouraged": ", ".join(self.encouraged_aspects)}
        return {label: value for label, value in shown.items() if value} | super().details()
