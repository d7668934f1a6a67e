"""What a caller can set for one bias review."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from evenhand.features.bias.picture_fields import ImageMode
from evenhand.features.shape import Options

Remarks = Annotated[tuple[str, ...], BeforeValidator(lambda given: (given,) if isinstance(given, str) else given)]


class BiasOptions(Options):
    enable_summary: bool | None = None
    """True always summarises and False never does. By default a text of over 500 characters is."""
    summary_max_length: int | None = Field(default=None, ge=1)
    image_mode: ImageMode | None = None
    """Overrides the setting `image_analysis_mode`."""
    keep_wording: tuple[str, ...] = ()
    """Ids of rules whose replacements `rewritten` must not make."""
    bias_prompt_feedback: Remarks = ()
    """Remarks for the language model's prompt. The evaluator adds its own before a further attempt."""
