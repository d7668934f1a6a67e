"""What a reader is given, and the limits that it keeps to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from evenhand.core.errors import InputError

MAX_FILE_BYTES = 64 * 2**20
"""For the formats that are opened whole. CSV, TSV and JSON lines are streamed, and have no such limit."""
MAX_EXPANDED_BYTES = 512 * 2**20
"""For the content of a workbook, which is a zip archive."""
NO_COLUMN = "-"
"""In place of a column's name: no column is the title, the id or the category, whatever the headers suggest."""


@dataclass(frozen=True)
class ReadOptions:
    text_column: str | None = None
    title_column: str | None = None
    id_column: str | None = None
    category_column: str | None = None
    sheet: str | None = None
    max_text_bytes: int = 2**20
    ocr: Callable[[bytes], str] | None = None
    """Reads the words of a PNG picture. It is given each PDF page that has no text."""
    notify: Callable[[str], None] = field(default=lambda note: None)
    """Hears what the user should know of a choice that was made for them."""
    flags: bool = True
    """Whether the user gives these options as flags, or else as the fields of a request."""

    def spelt(self, option: str) -> str:
        """The option's name, for a message."""
        return f"--{option.replace('_', '-')}" if self.flags else option

    @property
    def max_row_bytes(self) -> int:
        # A character can take six bytes as a JSON escape, and a row has other fields.
        return 8 * self.max_text_bytes


class ChoiceError(InputError):
    """The user must say which column or sheet is meant."""

    def __init__(self, message: str, option: str = "text_column", candidates: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.option, self.candidates = option, candidates


def check_size(path: Path, name: str, largest: int = MAX_FILE_BYTES) -> None:
    if path.stat().st_size > largest:
        raise InputError(f"{name}: the file is over the limit of {largest:,} bytes")


def too_long(where: str, options: ReadOptions) -> str:
    return f"{where}: the text is over the limit of {options.max_text_bytes:,} bytes (EVENHAND_MAX_TEXT_BYTES)"
