"""The result of a bias review."""

from typing import Literal, get_args

from pydantic import BaseModel, Field, computed_field

from evenhand.core.finding import SEVERITY_RANK, Finding, Severity
from evenhand.core.source import Cell
from evenhand.features.bias.picture_fields import PictureFields

BiasType = Literal["gender", "age", "racial", "religion", "disability", "sexual_orientation", "socioeconomic", "other"]
BIAS_TYPES: tuple[BiasType, ...] = get_args(BiasType)


class BiasAnalysis(BaseModel):
    """The same answer, nested as FairSense nests it."""

    bias_detected: bool
    bias_instances: list[Finding]
    overall_assessment: str
    risk_level: Severity


class Critique(BaseModel):
    """A language model's marks for a review, from 0 to 100. `score` is the mean of the three."""

    score: int
    completeness: int
    accuracy: int
    actionability: int
    justification: str
    suggested_changes: list[str]


class BiasResult(PictureFields):
    overall_assessment: str = ""
    summary: str | None = None
    """For a text of over 500 characters, or on request."""
    highlighted_html: str | None = None
    highlighted_title_html: str | None = None
    rewritten: str | None = None
    """The text with the safe replacements made. Findings that only have advice are left as they are,
    unless a language model rewrote the text."""
    rewritten_title: str | None = None
    scores: dict[str, float] = Field(default_factory=dict)
    """How likely bias is, and each type of it, from 0 to 1."""
    critique: Critique | None = None
    """Null without a language model."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def bias_detected(self) -> bool | None:
        """Null when the review failed, or had nothing to judge."""
        return None if self.nothing_judged else bool(self.findings)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def risk_level(self) -> Severity | None:
        """The severity of the gravest finding; low without any."""
        severities: list[Severity] = ["low", *(finding.severity for finding in self.findings)]
        return None if self.nothing_judged else max(severities, key=SEVERITY_RANK.__getitem__)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def bias_instances(self) -> list[Finding]:
        """The findings, under FairSense's name."""
        return self.findings

    @computed_field  # type: ignore[prop-decorator]
    @property
    def bias_analysis(self) -> BiasAnalysis | None:
        return self.risk_level and BiasAnalysis(
            bias_detected=bool(self.findings),
            bias_instances=self.findings,
            overall_assessment=self.overall_assessment,
            risk_level=self.risk_level,
        )

    @property
    def needs_action(self) -> bool:
        return bool(self.findings)

    @property
    def outcome(self) -> str:
        if self.findings:
            return "bias found"
        return "not fully checked" if self.not_checked else "no bias found"

    def columns(self) -> dict[str, Cell]:
        return {
            "outcome": self.outcome,
            "risk_level": self.risk_level if self.findings else None,
            "rewritten_title": self.rewritten_title,
            "rewritten_text": self.rewritten,
        }

    def details(self) -> dict[str, str]:
        shown = {
            "Summary": self.summary,
            "Rewritten title": self.rewritten_title != self.title and self.rewritten_title,
            "Rewritten": self.rewritten != self.text and self.rewritten,
        }
        return {label: value for label, value in shown.items() if value}
