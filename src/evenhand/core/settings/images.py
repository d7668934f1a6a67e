"""Settings of pictures: their limits, OCR and captions."""

from typing import Literal

from pydantic import Field

from evenhand.core.settings.base import Section, variables


class ImageSettings(Section):
    image_analysis_mode: Literal["vlm", "traditional"] = Field(
        default="vlm", validation_alias=variables("image_analysis_mode", "FAIRSENSE_IMAGE_ANALYSIS_MODE")
    )
    """With `vlm`, a named provider that can see is shown the picture. With `traditional`, none ever is."""

    max_image_pixels: int = Field(default=80_000_000, gt=0, le=170_000_000)
    """The largest picture. One that is larger is refused before it is decoded."""

    ocr_tool: Literal["auto", "rapidocr", "paddleocr", "tesseract", "fake"] = Field(
        default="auto", validation_alias=variables("ocr_tool", "FAIRSENSE_OCR_TOOL")
    )
    """What reads the words of a picture. `auto` and `paddleocr` are RapidOCR."""

    ocr_language: str = Field(
        default="eng+fra",
        pattern=r"^\w+(\+\w+)*$",
        validation_alias=variables("ocr_language", "FAIRSENSE_OCR_LANGUAGE"),
    )
    """Tesseract's languages. RapidOCR reads English and French with one model."""

    ocr_confidence_threshold: float = Field(
        default=0.8,
        ge=0,
        le=1,
        validation_alias=variables("ocr_confidence_threshold", "FAIRSENSE_OCR_CONFIDENCE_THRESHOLD"),
    )
    """A line that is read with less confidence gives a warning, and is blacked out when the picture is masked."""

    ocr_force_cpu: bool = Field(default=False, validation_alias=variables("ocr_force_cpu", "FAIRSENSE_OCR_FORCE_CPU"))
    """Keep RapidOCR on the CPU when `device` is `cuda`."""

    caption_model: Literal["auto", "blip", "blip2", "fake", "none"] = Field(
        default="auto", validation_alias=variables("caption_model", "FAIRSENSE_CAPTION_MODEL")
    )
    """What describes a picture. With the `caption` extra, `auto` is BLIP-2 on a GPU and BLIP otherwise."""

    caption_checkpoint: str | None = None
    """A folder, or a name on the Hugging Face hub, with other weights for that model."""

    caption_max_length: int = Field(
        default=50, gt=0, le=500, validation_alias=variables("caption_max_length", "FAIRSENSE_CAPTION_MAX_LENGTH")
    )
    """The longest caption, in tokens."""

    caption_force_cpu: bool = Field(
        default=False, validation_alias=variables("caption_force_cpu", "FAIRSENSE_CAPTION_FORCE_CPU")
    )
    """Keep the captioner on the CPU even when there is a GPU."""

    caption_preload: bool = Field(
        default=False, validation_alias=variables("caption_preload", "FAIRSENSE_CAPTION_PRELOAD")
    )
    """Load the captioner at the start, instead of at the first picture."""
