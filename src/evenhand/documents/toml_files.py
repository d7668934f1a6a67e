"""TOML that people write by hand: charters and risk catalogues."""

import re
import tomllib
from typing import Any

from evenhand.core.errors import InputError

_LINE = re.compile(r"at line (\d+)")
# What a word processor or a web page puts in, and nobody can see.
_LOOK_ALIKES = {
    "no-break spaces": re.compile("(?:^|=)\\s*[\u00a0\u202f]|[\u00a0\u202f]\\s*(?:=|$)"),
    "curly quotes": re.compile(r"[=\[]\s*[“”‘’«]"),
}


def parse_toml(source: str) -> dict[str, Any]:
    lines = re.split(r"\r\n?|\n", source)
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        line = lines[int(place[1]) - 1] if (place := _LINE.search(str(error))) else ""
        hints = (
            f"; retype its {name} as plain ones" for name, typed in _LOOK_ALIKES.items() if typed.search(line[:200])
        )
        raise InputError(f"it is not valid TOML: {error}{next(hints, '')}") from error
