"""A stand-in for OCR, for tests."""

import re
from typing import TYPE_CHECKING

from evenhand.core.picture import Line, Word, rectangle

if TYPE_CHECKING:
    from PIL.Image import Image


class FakeOcr:
    """Reads the same text in every picture, as if it were typed across it. Results are marked `mock_mode`."""

    is_fake = True

    def __init__(self, text: str = "Sample text read from the picture.", confidence: float = 1.0) -> None:
        self._rows, self._confidence = text.splitlines(), confidence

    def read(self, picture: "Image") -> list[Line]:
        longest = max([1, *map(len, self._rows)])
        width = min(picture.width / longest, picture.height / max(1, len(self._rows)) / 2)
        rows = (
            [
                Word(at[0], rectangle(at.start() * width, 2 * row * width, at.end() * width, 2 * (row + 1) * width))
                for at in re.finditer(r"\S+", text)
            ]
            for row, text in enumerate(self._rows)
        )
        return [Line(words, self._confidence) for words in rows if words]
