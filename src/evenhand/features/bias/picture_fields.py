"""What a bias review says of a picture. For a text, all of it is null."""

from typing import Literal

from pydantic import BaseModel

from evenhand.core.finding import Finding, Severity
from evenhand.core.result import Result

ImageMode = Literal["vlm", "traditional"]


class VisionAnalysis(BaseModel):
    """A vision model's own answer. The result's `findings` add the local engine's."""

    visual_description: str
    reasoning_trace: str
    bias_detected: bool
    bias_instances: list[Finding]
    overall_assessment: str
    risk_level: Severity


class PictureFields(Result):
    ocr_text: str | None = None
    caption_text: str | None = None
    """The captioner's words, or the vision model's description."""
    merged_text: str | None = None
    """What was analysed: the same as `text`."""
    vlm_analysis: VisionAnalysis | None = None

    @property
    def nothing_judged(self) -> bool:
        """A picture with no words, that nothing could look at."""
        return self.status == "failed" or (self.merged_text == "" and not self.title and not self.vlm_analysis)
