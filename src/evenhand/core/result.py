"""What comes out of a feature."""

from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from evenhand.core.document import Document, FieldName
from evenhand.core.finding import Finding
from evenhand.core.source import Cell

Status = Literal["success", "partial", "failed"]


class Versions(BaseModel):
    """What produced a result. Null for a part that took no part."""

    evenhand: str | None = None
    model: str | None = None
    rules: str | None = None
    charter: str | None = None
    prompt: str | None = None


class Metadata(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    run_id: str = ""
    workflow_id: str = ""
    language: str | None = None
    execution_time_seconds: float = 0.0
    """The time that the document's whole batch took."""
    router_reasoning: str = ""
    router_confidence: float = 0.0
    refinement_count: int = 0
    preflight_score: float | None = None
    posthoc_score: float | None = None
    llm_provider: str | None = None
    llm_model: str | None = None
    escalated: bool = False
    """Whether the document was put to a language model."""
    tokens_used: int = 0
    """Over every call about the document: retries, the critic and further attempts too."""
    mock_mode: bool = False
    mock_components: list[str] = Field(default_factory=list)
    versions: Versions = Field(default_factory=Versions)


class Result(BaseModel):
    """The fields of every result. Each field that a feature adds needs a default, which a failed result keeps."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    masks: ClassVar[bool] = False
    """Whether its findings are personal data, to be blacked out in its picture."""

    id: str | int | None = None
    status: Status = "success"
    """success: the planned checks ran. partial: one failed and another answered."""
    text: str = ""
    title: str = ""
    findings: list[Finding] = Field(default_factory=list)
    not_checked: list[str] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    errors: list[str] = Field(default_factory=list)
    metadata: Metadata = Field(default_factory=Metadata)
    image_base64: str | None = Field(default=None, repr=False)
    """The picture as a data URL: upright, without its metadata, and masked if the review masks."""
    image_width: int | None = None
    image_height: int | None = None

    @classmethod
    def of(cls, document: Document, **fields: Any) -> Self:
        result = cls(id=document.id, text=document.text, title=document.title, **fields)
        result.not_checked += document.not_checked
        result.warnings += document.warnings
        return result

    @property
    def fields(self) -> dict[FieldName, str]:
        return {"title": self.title, "text": self.text}

    @property
    def needs_action(self) -> bool:
        """Whether a person has something to do about it, which makes the command's exit status 1."""
        return False

    @property
    def outcome(self) -> str:
        """A word or two for reports to show and count."""
        return "findings" if self.findings else "no findings"

    def details(self) -> dict[str, str]:
        """What else a report should show, by label."""
        return {}

    def columns(self) -> dict[str, Cell]:
        """What it adds to the user's table, by column name."""
        details = {label.lower().replace(" ", "_"): value for label, value in self.details().items()}
        return {"outcome": self.outcome, **details}

    def skip(self, *checks: str, warning: str | None = None) -> None:
        """Records checks that were not made."""
        self.not_checked += [check for check in checks if check not in self.not_checked]
        if warning and warning not in self.warnings:
            self.warnings.append(warning)

    def degrade(self, error: str, *checks: str) -> None:
        """Records that a planned step failed and that the others answered."""
        self.skip(*checks)
        if self.status == "success":
            self.status = "partial"
        if error not in self.errors:
            self.errors.append(error)

    def is_grounded(self, finding: Finding) -> bool:
        if finding.start_char is None and finding.end_char is None:
            return not finding.text_span
        start, end = finding.span
        text = self.fields[finding.field]
        return 0 <= start <= end <= len(text) and text[start:end] == finding.text_span
