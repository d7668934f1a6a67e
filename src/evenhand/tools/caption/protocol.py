"""What a captioner does."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from PIL.Image import Image


class Captioner(Protocol):
    """Safe to call from several threads."""

    def describe(self, picture: "Image") -> str | None:
        """What an RGB picture shows, or None if it was not looked at."""
