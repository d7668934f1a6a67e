"""Word cues that complete labels where a set is silent. They never overrule a given label."""

import re
import unicodedata
from functools import cache, lru_cache

from training import lexicon
from training.labels import BIAS_TYPES

_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"\w+")


def words(text: str) -> list[str]:
    """The words of `text`, in lower case and without accents."""
    return _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text.lower())))


def groups_named(text: str) -> set[str]:
    """The bias types whose groups, or slurs for them, occur in the text."""
    return set(BIAS_TYPES) & _cues(text)


def swears(text: str) -> bool:
    """Whether the text holds a swear word."""
    return "swearing" in _cues(text)


def may_threaten(text: str) -> bool:
    """False when no word of the text speaks of violence or of what is to come."""
    return "violence" in _cues(text)


@lru_cache(maxsize=16)
def _cues(text: str) -> frozenset[str]:
    return frozenset(kind for word in words(text) for kind in _kinds(word))


@cache
def _kinds(word: str) -> tuple[str, ...]:
    return tuple(kind for kind, pattern in _patterns().items() if pattern.fullmatch(word))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {
        kind: re.compile(f"(?:{'|'.join(entries).replace('*', '.*')})s?")
        for kind, entries in lexicon.load("cues").items()
    }
