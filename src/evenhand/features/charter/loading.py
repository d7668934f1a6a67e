"""Reads a charter file, and completes it from the default one."""

import tomllib
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from evenhand.core.charter import Charter
from evenhand.core.errors import CharterError, EvenhandError, InputError, describe
from evenhand.documents.decoding import read_text
from evenhand.documents.toml_files import parse_toml
from evenhand.tools.rules.syntax import Parser

_LARGEST_BYTES = 2_000_000


def load_charter(path: str | PathLike[str] | None = None) -> Charter:
    if path is None:
        return _default()
    try:
        return _parsed(read_text(Path(path), _LARGEST_BYTES))
    except CharterError as error:
        raise CharterError(f"charter {path}: {error}") from error
    except (OSError, EvenhandError) as error:
        raise CharterError(f"charter {describe(error)}") from error


def complete_charter(parts: dict[str, Any]) -> Charter:
    """Checks a charter's parts. Rules are added to the default ones; other parts that are given replace the default."""
    default = _default_parts()
    parts = {"encouraged": default["encouraged"], "categories": default["categories"], **parts}
    rules = parts.get("rules", {})
    if isinstance(rules, dict):
        parts["rules"] = default["rules"] | {
            name: default["rules"].get(name, {}) | rule if isinstance(rule, dict) else rule
            for name, rule in rules.items()
        }
    try:
        charter = Charter.model_validate(parts)
    except ValidationError as error:
        raise CharterError(describe(error)) from error
    for name, ground in charter.rules.items():
        try:
            for pattern in (*ground.patterns, *ground.unless):
                Parser({}).pattern(pattern)
        except EvenhandError as error:
            raise CharterError(f"rules.{name}: {error}") from error
    return charter


@lru_cache(maxsize=16)
def _parsed(source: str) -> Charter:
    try:
        return complete_charter(parse_toml(source))
    except InputError as error:
        raise CharterError(str(error)) from error


@cache
def _default_parts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("default.toml").read_text(encoding="utf-8"))


@cache
def _default() -> Charter:
    return Charter.model_validate(_default_parts())
