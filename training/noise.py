"""Misspelt and disguised variants. Harmless rows get the same, so that noise is no clue."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from random import Random

from training.rows import Edit, Row, edited

_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_LEET = {"a": "4@", "e": "3", "i": "1!", "o": "0", "s": "5$"}


def noisy(row: Row, chance: Random) -> Row:
    """The row as somebody else might have typed it."""
    if chance.random() < 0.7:
        row = edited(row, _misspellings(row, chance))
    if chance.random() < 0.35:
        row = _by_character(row, str.lower)
    if chance.random() < 0.3:
        row = _by_character(row, lambda char: unicodedata.normalize("NFD", char)[0])
    if chance.random() < 0.15:
        row = edited(row, [(*found.span(), "") for found in re.finditer(r",(?= )", row.text)])
    if chance.random() < 0.4:
        stop = len(row.text.rstrip(" .!"))
        ending = chance.choice(["", "", ".", ".", "!", " !!", "..."])
        row = edited(row, [(stop, len(row.text), ending)]) if stop else row
    return row


def _misspellings(row: Row, chance: Random) -> list[Edit]:
    found = list(_LONG_WORD.finditer(row.text))
    spans = row.tags.get("abuse", [])
    offending = [word for word in found if any(a <= word.start() < b for a, b in spans)]
    pool = offending if offending and chance.random() < 0.6 else found
    chosen = chance.sample(pool, min(len(pool), chance.choice([1, 1, 2])))
    return [(*word.span(), _misspell(word[0], chance)) for word in chosen]


def _misspell(word: str, chance: Random) -> str:
    at = chance.randrange(1, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    leet = "".join(chance.choice(_LEET[char]) if char in _LEET and chance.random() < 0.5 else char for char in word)
    return chance.choice(
        [
            before + after[0] + letter + after[1:],
            before + after,
            before + letter * chance.choice([2, 2, 4]) + after,
            before + "*" + after,
            before + " " + letter + after,
            leet,
            word.upper(),
        ]
    )


def _by_character(row: Row, change: Callable[[str], str]) -> Row:
    text = "".join(change(char)[0] for char in row.text)
    return replace(row, text=text)
