"""Masks what is about to leave the machine."""

import re
import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from evenhand.core.errors import describe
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
                strings: dict[str, str] = {}
                map_strings(self._values, lambda string: strings.setdefault(string, string))
                masked = self._veil.mask(list(strings))
                self._done = dict(zip(strings, masked.texts, strict=True)), masked
        replacements, masked = self._done
        return map_strings(self._values[key], replacements.__getitem__), masked.restore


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
