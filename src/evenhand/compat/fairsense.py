"""FairSense-AgentiX's class, functions and results."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from evenhand.api import Evenhand
from evenhand.compat.config import shared_engine
from evenhand.core.finding import Severity
from evenhand.core.result import Metadata as ResultMetadata
from evenhand.core.result import Result, Status
from evenhand.features.bias.result import BiasAnalysis
from evenhand.features.installed import load_feature

__all__ = ["BiasResult", "FairSense", "ResultMetadata", "RiskResult", "analyze_image", "analyze_text", "assess_risk"]

_CALL_ARGUMENTS = {"title", "lang", "charter", "on_event"}


class _Result(BaseModel):
    """Evenhand's further fields, such as `not_checked`, come along as plain data."""

    model_config = ConfigDict(extra="allow")

    status: Status
    metadata: ResultMetadata
    errors: list[str] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)

    @classmethod
    def of(cls, result: Result, ignored: list[str]) -> Self:
        made = cls.model_validate(result.model_dump(mode="json"))
        made.warnings += [f"The option {name} has no effect here." for name in ignored]
        return made


class BiasResult(_Result):
    bias_detected: bool | None = None
    risk_level: Severity | None = None
    bias_instances: list[dict[str, Any]] | None = None
    bias_analysis: BiasAnalysis | None = None
    summary: str | None = None
    highlighted_html: str | None = None
    ocr_text: str | None = None
    caption_text: str | None = None
    merged_text: str | None = None
    image_base64: str | None = None


class RiskResult(_Result):
    embedding: list[float] | None = None
    risks: list[dict[str, Any]] = Field(default_factory=list)
    rmf_recommendations: dict[str, list[dict[str, Any]]] = Field(default_factory=dict)
    html_table: str | None = None
    csv_path: str | None = None


class FairSense:
    """Set up by the environment and `.env`, unless it is given an `engine`."""

    def __init__(self, *, engine: Evenhand | None = None) -> None:
        self.engine = engine or shared_engine()

    def analyze_text(self, text: str, run_id: str | None = None, **options: Any) -> BiasResult:
        taken, ignored = _sorted("bias", options)
        return BiasResult.of(self.engine.analyze_text(text, run_id=run_id, **taken), ignored)

    def analyze_image(
        self, image: bytes | str | PathLike[str], run_id: str | None = None, **options: Any
    ) -> BiasResult:
        taken, ignored = _sorted("bias", options)
        return BiasResult.of(self.engine.analyze_image(image, run_id=run_id, **taken), ignored)

    def assess_risk(self, scenario: str, run_id: str | None = None, **options: Any) -> RiskResult:
        taken, ignored = _sorted("risk", {"save_csv": True, **options})
        result = RiskResult.of(self.engine.assess_risk(scenario, run_id=run_id, **taken), ignored)
        for risk in result.risks:
            risk["name"] = risk["risk_name"]  # FairSense's own examples read it under this name.
        return result


def analyze_text(text: str, **options: Any) -> BiasResult:
    return FairSense().analyze_text(text, **options)


def analyze_image(image: bytes | str | PathLike[str], **options: Any) -> BiasResult:
    return FairSense().analyze_image(image, **options)


def assess_risk(scenario: str, **options: Any) -> RiskResult:
    return FairSense().assess_risk(scenario, **options)


def _sorted(feature: str, options: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The options that the feature takes, and the names of the others, which FairSense would not refuse."""
    given = {"llm_max_tokens" if name == "max_tokens" else name: value for name, value in options.items()}
    known = _CALL_ARGUMENTS | load_feature(feature).options_model.model_fields.keys()
    taken = {name: value for name, value in given.items() if name in known and value is not None}
    return taken, sorted(given.keys() - known)
