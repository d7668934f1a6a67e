"""What goes into a feature."""

import re
from dataclasses import dataclass
from typing import Literal

FieldName = Literal["title", "text"]

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Document:
    """One thing to review: a text with an optional title, or a picture."""

    text: str = ""
    title: str = ""
    id: str | int | None = None
    category: str | None = None
    """The category that the author chose."""
    lang: str | None = None
    """A language code such as "fr". Without it the language is identified."""
    image: bytes | None = None
    error: str | None = None
    """Why this row or file could not be read. It then gets a failed result, in its place."""
    not_checked: tuple[str, ...] = ()
    """Parts of the source that could not be read, such as a page with no text."""
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("text", "title", "id", "category", "lang", "error"):
            value = getattr(self, name)
            # Half an emoji, left by an export that cut a text short, cannot be encoded. Offsets do not move.
            if isinstance(value, str) and not value.isascii():
                object.__setattr__(self, name, _LONE_SURROGATE.sub("\ufffd", value))

    @property
    def input_type(self) -> str:
        return "text" if self.image is None else "image"

    @property
    def whole(self) -> str:
        return f"{self.title}\n{self.text}"

    @property
    def fields(self) -> dict[FieldName, str]:
        """The title and the text, in reading order."""
        return {"title": self.title, "text": self.text}


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A stretch of a document's title or text: a sentence, or a few of them."""

    field: FieldName
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)
