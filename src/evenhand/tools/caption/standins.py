"""Captioners that need no model."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


class NoCaptioner:
    """That of the default install. The result then says that the picture itself was not judged."""

    def describe(self, picture: "Image") -> None:
        return None


class FakeCaptioner:
    """Gives every picture the same caption, for tests. Results are marked `mock_mode`."""

    is_fake = True

    def __init__(self, caption: str = "a sample caption of the picture") -> None:
        self._caption = caption

    def describe(self, picture: "Image") -> str:
        return self._caption
