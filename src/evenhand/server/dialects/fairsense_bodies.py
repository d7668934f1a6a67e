"""FairSense's request and response, and how its requests map to our features."""

import csv
import re
from itertools import islice
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from evenhand.core.document import Document
from evenhand.core.result import Metadata, Result
from evenhand.features.bias.result import BiasResult
from evenhand.features.risk.result import RiskResult
from evenhand.server.schemas import Shown, with_picture

InputType = Literal["bias_text", "bias_image", "bias_image_vlm", "risk", "text", "image", "csv"]

_COLUMN_NAME = re.compile(r"[^\W\d][\w/-]*(?: [\w/-]+){0,3}")
_OPENING_CHARACTERS = 20_000


class AnalyzeRequest(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    content: str
    """The text; for a picture, base64 or a data URL."""
    input_type: InputType | None = None
    """By default a table goes to risk, and anything else to bias_text."""
    options: dict[str, Any] | None = None

    @property
    def feature(self) -> str:
        if self.input_type is None:
            return "risk" if is_table(self.content) else "bias"
        return "risk" if self.input_type in ("risk", "csv") else "bias"

    def all_options(self) -> dict[str, Any]:
        return implied_options(self.input_type) | (self.options or {})

    def document(self) -> Document:
        if "image" in (self.input_type or "") or (not self.input_type and self.content.startswith("data:image/")):
            return with_picture(Document(), self.content)
        return Document(self.content)


class AnalyzeResponse(Shown):
    workflow_id: str
    run_id: str
    bias_result: BiasResult | None = None
    risk_result: RiskResult | None = None
    metadata: Metadata

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(
            workflow_id=result.metadata.workflow_id,
            run_id=result.metadata.run_id,
            bias_result=result if isinstance(result, BiasResult) else None,
            risk_result=result if isinstance(result, RiskResult) else None,
            metadata=result.metadata,
        )


def implied_options(input_type: InputType | None) -> dict[str, Any]:
    mode = {"bias_image": "traditional", "bias_image_vlm": "vlm"}.get(input_type or "")
    return {"image_mode": mode} if mode else {}


def is_table(content: str) -> bool:
    """A row of column names, then rows as wide. Prose has spaces after its commas, so it makes no such first row."""
    lines = [line for line in content[:_OPENING_CHARACTERS].lstrip("\ufeff").splitlines() if line.strip()]
    header, *rows = list(islice(csv.reader(lines), 3)) or [[]]
    names = len(header) > 1 and all(_COLUMN_NAME.fullmatch(name) for name in header)
    return names and bool(rows) and all(len(row) == len(header) for row in rows)
