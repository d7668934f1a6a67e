"""Makes any value fit to leave the machine: plain JSON, of bounded size, and masked."""

import dataclasses
import math
import re
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from itertools import islice
from typing import Any

from pydantic import BaseModel

from evenhand.tools.llm.veil import Veil

_LONGEST = 2000
# Masking reads past the cut, since half of a name or a number would not be recognised.
_MARGIN = 300
_MOST_VALUES = 300
_DEEPEST = 8
_FIELD_NAME = re.compile(r"[a-z][a-z_]{0,40}")
_SECRET_NAME = re.compile(r"(?i)password|passwd|secret|api.?key|authorization|(?:^|_)token$")
_PERSONAL_TABLES = {"entities", "entity_mapping", "image_base64"}


def snapshot(value: Any) -> Any:
    """A copy that later changes do not reach. Of an unknown object only the type is kept: its repr may hold a key."""
    return _plain(value, iter(range(_MOST_VALUES)), _DEEPEST)


def _plain(value: Any, budget: Iterator[int], depth: int) -> Any:
    if not depth or next(budget, None) is None:
        return "…"
    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, str):
        return value[: _LONGEST + _MARGIN].encode(errors="replace").decode()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        # A long number may be a telephone's or an account's, which only masking can tell.
        return value if abs(value) < 10**7 and math.isfinite(value) else f"{value:.0f}" if abs(value) < 2**53 else "…"
    if isinstance(value, BaseModel):
        value = dict(value)
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        named = ((str(key)[:_MARGIN], item) for key, item in islice(value.items(), _MOST_VALUES))
        return {name: "…" if _is_private(name) else _plain(item, budget, depth - 1) for name, item in named}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(item, budget, depth - 1) for item in islice(value, _MOST_VALUES)]
    return f"<{type(value).__name__}>"


def _is_private(name: str) -> bool:
    return name in _PERSONAL_TABLES or bool(_SECRET_NAME.search(name))


def masked(content: Any, veil: Veil) -> Any:
    """A snapshot with all its strings masked together. Raises `ProviderError` if masking is not whole."""
    strings: dict[str, str] = {}
    _mapped(content, lambda string: strings.setdefault(string, string))
    done = dict(zip(strings, veil.mask(list(strings)).texts if strings else (), strict=True))
    return _mapped(content, lambda s: done[s] if len(s) < _LONGEST + _MARGIN else f"{done[s][:-_MARGIN]}…")


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {k if _FIELD_NAME.fullmatch(k) else change(k): _mapped(item, change) for k, item in value.items()}
    if isinstance(value, list):
        return [_mapped(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
