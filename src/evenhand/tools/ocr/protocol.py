"""What an OCR engine does. Reading order is not its job."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from evenhand.core.picture import Line

if TYPE_CHECKING:
    from PIL.Image import Image


class OcrEngine(Protocol):
    """Safe to call from several threads."""

    def read(self, picture: "Image") -> Sequence[Line]:
        """The lines of an RGB picture, in any order."""
