"""The fixed wording of an assessment, and the folder of its data files."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")


def wording(section: str, language: str | None) -> Mapping[str, str]:
    """One section of wording.toml, in French for French and in English otherwise."""
    return _sections(language == "fr")[section]


@cache
def _sections(french: bool) -> dict[str, dict[str, str]]:
    sections = tomllib.loads((DATA / "wording.toml").read_text(encoding="utf-8"))
    return {name: {key: pair[french] for key, pair in entries.items()} for name, entries in sections.items()}
