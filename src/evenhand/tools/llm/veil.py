"""Masks what is about to leave the machine."""

import re
import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from evenhand.core.errors import describe
from evenhand.core.text import Edit, apply_edits
from evenhand.tools.llm.protocol import ProviderError
from evenhand.tools.llm.replies import map_strings
from evenhand.tools.masking.protocol import PLACEHOLDER, Masked

if TYPE_CHECKING:
    from evenhand.tools.registry import ToolRegistry


class Veil:
    """Every method raises `ProviderError` when masking is not whole, so that nothing is sent."""

    def __init__(self, tools: "ToolRegistry") -> None:
        self._tools = tools
        self.scrub = lru_cache(maxsize=1024)(self._scrub)

    def mask(self, strings: Sequence[str]) -> Masked:
        try:
            (masked,) = self._tools.masking.mask([strings])
        except Exception as error:
            raise _withheld(describe(error)) from error
        if masked.names_unchecked:
            raise _withheld(masked.names_unchecked)
        return _swept(masked)

    def _scrub(self, text: str) -> str:
        """For a charter's words, which recur in every call. Without numbers they cannot clash with a document's."""
        if not text.strip():
            return text
        masked = self.mask([text])
        return PLACEHOLDER.sub(lambda at: f"[{at[1]}]" if at[0] in masked.mapping else at[0], masked.texts[0])


class Veiled:
    """The data of one document's questions, masked together and only when an untrusted provider is reached."""

    def __init__(self, veil: Veil, values: Mapping[Hashable, Any]) -> None:
        self._veil, self._values = veil, values
        self._lock = threading.Lock()
        self._done: tuple[dict[str, str], Masked] | None = None

    def get(self, key: Hashable) -> tuple[Any, Callable[[str], str]]:
        """One masked value, and the function that restores a reply to it."""
        with self._lock:
            if self._done is None:
                strings = _strings(self._values)
                masked = self._veil.mask(strings)
                self._done = dict(zip(strings, masked.texts, strict=True)), masked
        replacements, masked = self._done
        changed = (string for string in _strings(self._values[key]) if replacements[string] != string)
        wholes = [(string, _hidden(replacements[string], masked.mapping)) for string in changed]
        value = map_strings(self._values[key], lambda string: _as_part_of(wholes, string) or replacements[string])
        return value, masked.restore


def _strings(value: Any) -> list[str]:
    found: dict[str, str] = {}
    map_strings(value, lambda string: found.setdefault(string, string))
    return list(found)


def _hidden(masked: str, mapping: Mapping[str, str]) -> list[Edit]:
    """The edits that turned the original into `masked`."""
    edits, shift = [], 0
    for found in PLACEHOLDER.finditer(masked):
        if original := mapping.get(found[0]):
            edits.append((found.start() + shift, found.start() + shift + len(original), found[0]))
            shift += len(original) - len(found[0])
    return edits


def _as_part_of(wholes: Sequence[tuple[str, list[Edit]]], string: str) -> str | None:
    """Masks a quotation that starts or ends inside a name or number, where the half alone would not be recognised."""
    for whole, edits in wholes:
        start = whole.find(string)
        end = start + len(string)
        beside = whole[max(0, start - 1) : start] + whole[end : end + 1]
        if start < 0 or (string.isalpha() and any(map(str.isalpha, beside))):  # "age" is no quotation of "Lesage".
            continue
        if any(a < edge < b for a, b, _ in edits for edge in (start, end)):
            inside = ((max(a, start) - start, min(b, end) - start, new) for a, b, new in edits if a < end and b > start)
            return apply_edits(string, inside)
    return None


def _swept(masked: Masked) -> Masked:
    """What was recognised in one string is masked in all, such as a name that a critic's feedback repeats."""
    placeholders = {original: placeholder for placeholder, original in masked.mapping.items()}
    if not placeholders:
        return masked
    originals = "|".join(map(re.escape, sorted(placeholders, key=len, reverse=True)))
    pattern = re.compile(rf"{PLACEHOLDER.pattern}|(?<!\w)(?:{originals})(?!\w)")
    return Masked([pattern.sub(lambda at: placeholders.get(at[0], at[0]), t) for t in masked.texts], masked.mapping)


def _withheld(reason: str) -> ProviderError:
    return ProviderError(f"nothing was sent, as personal data cannot be masked: {reason}", outage=False)
