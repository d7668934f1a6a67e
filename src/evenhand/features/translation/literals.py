"""What a translation must leave as it is: placeholders, links, addresses and numbers."""

from collections import Counter
from itertools import count

import regex

_LITERALS = (
    r"\[\p{Lu}[\p{Lu}_]{1,30}(?:_\d{1,30})?\]|\{\{[^{}\n]{1,60}\}\}|\$?\{\w{1,60}\}|%(?:\(\w{1,60}\))?[sd]\b",
    r"</?[a-zA-Z][^<>\n]{0,200}>|&(?:[a-z]{2,8}|\#\d{1,6});",
    r"""(?i:https?://|www\.)(?:[^\s<>"«»()]|\([^\s<>()]{0,200}\))*(?:[\w/=]|\([^\s<>()]{0,200}\))""",
    r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+",
    r"(?<![\w.-])(?:[a-z0-9-]{2,63}\.){1,5}(?:com|org|net|fr|eu|bzh|be|ch|ca|uk|gov|edu|info|io)\b(?:/[^\s<>]*[\w/])?",
    r"(?<!\w)[@\#]\p{L}\w{1,60}",
    r"(?:(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}][\p{Emoji_Modifier}\ufe0f\u200d]*)+",
    # Telephone numbers, dates and references: three groups of digits or more, and no mere quantity.
    r"(?<![\w+])(?!\d{1,3}(?:[ .]\d{3})+(?![\d]|[ ./-]\d))\+?\d{1,5}(?:[ ./-]\d{1,5}){2,12}\b",
)
LITERAL = regex.compile("|".join(_LITERALS))
# A quantity may change its separators, as 1,500.5 does to 1 500,5.
NUMBER = regex.compile(r"\d{1,3}(?:[,. \u00a0\u202f]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)?")
_THOUSANDS = regex.compile(r"[,. \u00a0\u202f](?=\d{3}(?!\d))")
_WORD = regex.compile(r"\p{L}+")


def words(text: str) -> list[str]:
    """What there is to translate."""
    return _WORD.findall(LITERAL.sub(" ", text).casefold())


def is_intact(original: str, translation: str) -> bool:
    """Whether both hold the same literals and numbers, as many times each."""
    return _inventory(original) == _inventory(translation)


def _inventory(text: str) -> Counter[str]:
    numbers = (_THOUSANDS.sub("", number).replace(",", ".") for number in NUMBER.findall(LITERAL.sub(" | ", text)))
    return Counter([*LITERAL.findall(text), *numbers])


class Disguised:
    """A sentence whose literals are replaced by short names, which a model copies where it would mangle a link."""

    def __init__(self, sentence: str, kept: regex.Pattern[str] = LITERAL) -> None:
        names = (name for number in count(1) if (name := f"X{number}") not in sentence)
        self._literals: dict[str, str] = {}

        def stand_in(found: regex.Match[str]) -> str:
            self._literals[name := next(names)] = found[0]
            return f"{name} " if sentence[found.end() : found.end() + 1].isalnum() else name

        self.text = kept.sub(stand_in, sentence)

    def restore(self, translation: str) -> str | None:
        """None unless each name came through once."""
        names = [name for name in regex.findall(r"X\d+", translation) if name in self._literals]
        if sorted(names) != sorted(self._literals):
            return None
        return regex.sub(r"X\d+", lambda found: self._literals.get(found[0], found[0]), translation)
