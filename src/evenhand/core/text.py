"""Simplified views of a text that remember where each character came from."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

Edit = tuple[int, int, str]
"""Start, end and what replaces the characters between them."""

_APOSTROPHE = re.compile("[\u2019\u2018\u02bc\u2032\u00b4`]")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "\u0131": "i"})
# Cyrillic and Greek letters that pass for Latin ones.
_LOOKALIKES = str.maketrans(
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0455\u0458\u03bf\u03b9\u03b1", "aeopcyxisjoia"
)
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}+")
_DECOMPOSED = regex.compile(r"\P{M}\p{M}{1,8}")
_INVISIBLE_OR_MARK = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{M}]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SHOUTED = regex.compile(r"(?<!\p{L})\p{Lu}{4,}+(?!\p{L})")
_SPACED = regex.compile(r"(?<![\w'])\p{L}([ .*_-])(?:\p{L}\1){2,40}\p{L}(?![\w'])")


@dataclass(frozen=True, slots=True)
class Folded:
    """A changed text, with the original start and end of each of its characters."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, text: str) -> "Folded":
        return cls(text, range(len(text)), range(1, len(text) + 1))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the original."""
        if start < end:
            return self.starts[start], self.ends[end - 1]
        at = self.ends[start - 1] if start else 0
        return at, at

    def edited(self, edits: Iterable[Edit]) -> "Folded":
        """Applies edits that are in order and do not overlap."""
        pending = list(edits)
        if not pending:
            return self
        text = apply_edits(self.text, pending)
        if all(end - start == len(new) for start, end, new in pending):
            return Folded(text, self.starts, self.ends)
        starts: list[int] = []
        ends: list[int] = []
        at = 0
        for start, end, new in pending:
            if end - start == len(new):
                continue
            starts += [*self.starts[at:start], *[self.starts[start]] * len(new)]
            ends += [*self.ends[at:start], *[self.ends[end - 1]] * len(new)]
            at = end
        return Folded(text, [*starts, *self.starts[at:]], [*ends, *self.ends[at:]])


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits that are in order and do not overlap."""
    pieces, at = [], 0
    for start, end, new in edits:
        pieces += [text[at:start], new]
        at = end
    return "".join([*pieces, text[at:]])


def fold(text: str) -> Folded:
    """The text for comparing: no case, accents, curly apostrophes, look-alike letters or invisible characters."""
    folded = _replaced(_visible(text), _plain)
    return Folded(folded.text.lower(), folded.starts, folded.ends)


def fold_for_model(text: str) -> Folded:
    """The text for the encoder, which needs the accents and ordinary capitals but none of the disguises."""
    folded = _visible(text)
    folded = Folded(_APOSTROPHE.sub("'", folded.text), folded.starts, folded.ends)
    folded = folded.edited(_gaps_between_spaced_letters(folded.text))
    return folded.edited(_quietened(folded.text))


def fold_for_patterns(text: str) -> Folded:
    """The text with its case and accents, but only plain digits, spaces, hyphens and apostrophes."""
    return _replaced(_visible(text), _ordinary)


def _replaced(folded: Folded, new: Callable[[str], str]) -> Folded:
    """With a replacement for each character that is not ASCII."""
    if all(len(new(character)) == 1 for character in set(_NOT_ASCII.findall(folded.text))):
        return Folded(_NOT_ASCII.sub(lambda at: new(at[0]), folded.text), folded.starts, folded.ends)
    return folded.edited((*at.span(), new(at[0])) for at in _NOT_ASCII.finditer(folded.text))


@lru_cache(maxsize=4096)
def _ordinary(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    plain = unicodedata.normalize("NFKC", _APOSTROPHE.sub("'", character))
    by_category = {"Pd": "-", "Me": "", "Zl": "\n", "Zp": "\n"}
    return by_category.get(unicodedata.category(character), plain if len(plain) == 1 else character)


def _visible(text: str) -> Folded:
    folded = Folded.of(text)
    if text.isascii() or not _INVISIBLE_OR_MARK.search(text):
        return folded
    folded = folded.edited((*at.span(), "") for at in _INVISIBLE.finditer(text))
    return folded.edited((*at.span(), unicodedata.normalize("NFC", at[0])) for at in _DECOMPOSED.finditer(folded.text))


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    parts = unicodedata.normalize("NFKD", _APOSTROPHE.sub("'", character)).casefold()
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    return bare.translate(_LIGATURES).translate(_LOOKALIKES)


def _gaps_between_spaced_letters(text: str) -> Iterator[Edit]:
    for run in _SPACED.finditer(text):
        yield from ((at, at + 1, "") for at in range(run.start() + 1, run.end(), 2))


def _quietened(text: str) -> Iterator[Edit]:
    capitals = sum(map(str.isupper, text))
    if capitals > 7 and capitals > sum(map(str.islower, text)):
        yield from ((at, at + 1, letter.lower()) for at, letter in enumerate(text) if letter.isupper())
    elif capitals >= 4:
        # A lone word in capitals is often a surname, so it keeps its first one.
        yield from ((*word.span(), word[0].capitalize()) for word in _SHOUTED.finditer(text))
