"""The table of sources: where each is, how much it counts, and whom to credit."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    """The fields are explained at the top of sources.toml."""

    draws: float
    credit: str
    licence: str
    file: str = ""
    meaning: str = ""
    doubt: float = 0.0
    names: bool = False
    role: str = ""


SOURCES = {
    name: Source(**fields)
    for name, fields in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}
