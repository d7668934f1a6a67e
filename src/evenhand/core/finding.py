"""One thing found, and where."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from evenhand.core.document import Document, FieldName
from evenhand.core.picture import Box

Severity = Literal["low", "medium", "high"]
SEVERITY_RANK: dict[Severity, int] = {"low": 0, "medium": 1, "high": 2}


class Finding(BaseModel):
    """`text_span` is `field[start_char:end_char]`, in code points. Only a finding about a picture has no offsets."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    type: str
    severity: Severity
    field: FieldName = "text"
    text_span: str = ""
    start_char: int | None = None
    end_char: int | None = None
    explanation: str
    suggestion: str | None = None
    """What to do, for a person to read: the better words, or advice."""
    replacement: str | None = None
    """Words that can safely stand in for `text_span`. Empty means delete; null means that a person must rephrase."""
    score: float = Field(default=1.0, ge=0, le=1)
    source: str
    """The rule's id, `model`, or the provider's name."""
    evidence_source: Literal["text", "ocr_text", "caption", "visual"] = "text"
    visual_element: str | None = None
    """The part of a picture that it is about."""
    boxes: tuple[Box, ...] = ()
    """Where it is in the result's picture: one for each line of its words, or else the whole picture."""

    @classmethod
    def at(cls, document: Document, field: FieldName, start: int, end: int, **details: Any) -> Self:
        """A finding whose words are read from the document, so that they cannot differ from it."""
        words = document.fields[field][start:end]
        return cls(field=field, text_span=words, start_char=start, end_char=end, **details)

    @property
    def span(self) -> tuple[int, int]:
        """The offsets; an empty span for a finding about a picture."""
        return self.start_char or 0, self.end_char or 0
