"""Forseti's models. Each result also says, in `status`, `not_checked` and `errors`, how far it can be relied on."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, computed_field

from evenhand.core.finding import Finding
from evenhand.core.result import Result, Status
from evenhand.features.charter.loading import load_charter
from evenhand.features.charter.result import Verdict
from evenhand.features.privacy.result import Entity

CATEGORIES = list(load_charter(None).categories)
"""Those of the default charter."""


class _Result(BaseModel):
    status: Status = "success"
    not_checked: list[str] = Field(default_factory=list)
    errors: list[str] = Field(default_factory=list)

    @classmethod
    def of(cls, result: Result, **changes: Any) -> Self:
        fields = result.model_dump(include=set(cls.model_fields)) | changes
        if result.status == "failed" and "reasoning" in fields:
            fields["reasoning"] = f"Error: {'; '.join(result.errors)}"
        return cls.model_validate(fields)

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class ValidationResult(_Result):
    is_valid: bool
    violations: list[str] = Field(default_factory=list)
    encouraged_aspects: list[str] = Field(default_factory=list)
    reasoning: str = ""
    confidence: float = 0.5
    verdict: Verdict | None = None
    findings: list[Finding] = Field(default_factory=list)


class ClassificationResult(_Result):
    category: str | None
    reasoning: str = ""
    confidence: float = 0.5


class FullValidationResult(ValidationResult):
    category: str | None
    original_category: str | None = None


class BatchResult(ValidationResult):
    id: str
    category: str | None = None


class WordingResult(_Result):
    original: str
    """The title, a blank line and the body."""
    corrected: str
    changes: list[str] = Field(default_factory=list)
    reasoning: str = ""


class DetectedEntity(Entity):
    @computed_field  # type: ignore[prop-decorator]
    @property
    def anonymized(self) -> str:
        """The placeholder, under the name that Forseti's code gives it."""
        return self.placeholder


class AnonymizationResult(_Result):
    original_text: str = ""
    anonymized_text: str
    """Empty when masking failed."""
    entities: list[DetectedEntity] = Field(default_factory=list)
    entity_mapping: dict[str, str] = Field(default_factory=dict)
    keywords_extracted: list[str] = Field(default_factory=list)
    reasoning: str = ""


class TranslationResult(_Result):
    original_constat: str
    original_idees: str
    translated_constat: str
    """Empty when it could not be translated."""
    translated_idees: str
    success: bool = True


class ContributionInput(BaseModel):
    title: str
    body: str
    category: str | None = None

    @property
    def text(self) -> str:
        return f"{self.title}\n\n{self.body}"


class BatchItem(ContributionInput):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
