"""What a caller can set for one bias review."""

from pydantic import Field

from evenhand.features.shape import Options


class BiasOptions(Options):
    enable_summary: bool | None = None
    """True always summarises and False never does. By default a text of over 500 characters is."""
    summary_max_length: int | None = Field(default=None, ge=1)
    keep_wording: tuple[str, ...] = ()
    """Ids of rules whose replacements `rewritten` must not make."""
