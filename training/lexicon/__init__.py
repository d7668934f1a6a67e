"""Word lists and carrier phrases, kept as TOML strings of entries between bars or line ends."""

import re
import tomllib
from functools import cache
from pathlib import Path


@cache
def load(name: str) -> dict[str, list[str]]:
    """Each list of the file `name`, by its key."""
    lists = tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))
    return {
        key: [entry.strip() for entry in re.split(r"[|\n]", entries) if entry.strip()] for key, entries in lists.items()
    }
