"""The result of masking personal data."""

from typing import ClassVar

from pydantic import BaseModel, ConfigDict, Field

from evenhand.core.document import FieldName
from evenhand.core.result import Result
from evenhand.tools.masking.protocol import EntityType, restore


class Entity(BaseModel):
    """One occurrence of personal data, under Forseti's names."""

    model_config = ConfigDict(frozen=True)

    original: str
    placeholder: str
    entity_type: EntityType
    field: FieldName = "text"
    start_pos: int
    end_pos: int


class AnonymizationResult(Result):
    """`text`, `title`, `findings`, `entities` and `entity_mapping` hold the personal data: never publish them."""

    masks: ClassVar[bool] = True

    anonymized_text: str | None = None
    """Null when the run failed."""
    anonymized_title: str | None = None
    entities: list[Entity] = Field(default_factory=list)
    entity_mapping: dict[str, str] = Field(default_factory=dict)
    """From each placeholder to the characters that it replaced."""
    keywords_extracted: list[str] = Field(default_factory=list)
    """The organisations and places that were left in."""
    reasoning: str = ""

    def restore(self, text: str) -> str:
        """Puts the personal data back in `anonymized_text`, `anonymized_title` or a text made from them."""
        return restore(text, self.entity_mapping)

    @property
    def outcome(self) -> str:
        if self.status != "success":
            return "not fully checked"
        return "personal data masked" if self.findings else "no personal data found"

    def details(self) -> dict[str, str]:
        shown = {
            "Masked title": self.anonymized_title,
            "Masked text": self.anonymized_text,
            "Kept": ", ".join(self.keywords_extracted),
        }
        return {label: value for label, value in shown.items() if value}
