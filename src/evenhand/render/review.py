"""What a writer is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from evenhand.core.result import Result
from evenhand.core.source import Cell, Source


@dataclass(frozen=True)
class Review:
    """One row or file, and what was made of it."""

    source: Source
    results: Mapping[str, Result]
    """By feature, the main one first. With `anonymize` among them, only JSON shows the original words."""
    extra: Mapping[str, Cell] = field(default_factory=dict)
    """Further columns, such as a moderator's decision."""

    @property
    def result(self) -> Result:
        return next(iter(self.results.values()))


@dataclass(frozen=True)
class WriteOptions:
    drop_columns: Sequence[str] = ()
    delimiter: str | None = None
    """Of a CSV file. By default, the one that suits its readers."""
    several_inputs: bool = False
    """Set for a folder, whose JSON is an array even when it holds one text."""
    notify: Callable[[str], None] = field(default=lambda note: None)
    """Hears what the user should know before they pass the file on."""
