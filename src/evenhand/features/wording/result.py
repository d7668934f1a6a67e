"""The result of correcting a text."""

from pydantic import Field

from evenhand.core.result import Result


class CorrectionResult(Result):
    """A finding with a `replacement` is a change that was made. One without is advice."""

    original: str = ""
    """The text as it was given."""
    corrected: str | None = None
    """Null when the run failed."""
    corrected_title: str | None = None
    changes: list[str] = Field(default_factory=list)
    """A line for each change that was made."""
    reasoning: str = ""

    @property
    def outcome(self) -> str:
        if self.changes:
            return "corrected"
        return "not fully checked" if self.not_checked else "unchanged"

    def details(self) -> dict[str, str]:
        shown = {
            "Corrected title": self.corrected_title != self.title and self.corrected_title,
            "Corrected": self.corrected != self.text and self.corrected,
        }
        return {label: value for label, value in shown.items() if value}
