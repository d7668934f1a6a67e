"""Reads the pattern language that docs/rules.md describes."""

import re
import unicodedata
from collections import deque
from collections.abc import Mapping, Sequence

from evenhand.core.errors import ConfigurationError
from evenhand.core.text import fold
from evenhand.tools.rules.patterns import Choice, Edge, Gap, OneOf, Part, Pattern, Series
from evenhand.tools.rules.words import EMAIL, NUMBER, URL

_TOKEN = re.compile(r"@\w+|\.\.|\$\$|[()|?<>^#_€$£%+]|\d+|[^\W\d_]+(?:\*|\[[^\[\]]*\])?|[*\[\]@]")
_FIXED: dict[str, Part] = {
    "..": Gap(0, 4),
    "_": Gap(1, 1),
    "^": Edge(is_start=True),
    "$$": Edge(is_start=False),
    **{key: OneOf(frozenset([key])) for key in (NUMBER, URL, EMAIL)},
}
_NOTHING = Series(())
_DEEPEST = 12


class PatternError(ConfigurationError):
    """A pattern cannot be read."""


class Parser:
    """Compiles patterns that share named lists, and gathers the words that they use."""

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        self.keys: set[str] = set()
        self._lists = lists
        self._parts: dict[str, Part] = dict(_FIXED)

    def pattern(self, source: str) -> Pattern:
        try:
            return self._pattern(_tokens(source))
        except PatternError as error:
            raise PatternError(f'pattern "{source}": {error}') from None

    def _pattern(self, tokens: deque[str]) -> Pattern:
        if "<" in tokens:
            before = self._series(tokens, 0)
            _expect(tokens, "<")
            flagged = Series((self._choice(tokens, 0),))
            _expect(tokens, ">")
            pattern = Pattern(before, flagged, self._series(tokens, 0))
        else:
            whole = self._choice(tokens, 0)
            pattern = Pattern(_NOTHING, whole if isinstance(whole, Series) else Series((whole,)), _NOTHING)
        if tokens:
            raise PatternError(f'unexpected "{tokens[0]}"')
        if pattern.whole.needed is None and not any(isinstance(part, Edge) for part in pattern.whole.parts):
            raise PatternError("it needs a word that is not optional")
        return pattern

    def _choice(self, tokens: deque[str], depth: int) -> Part:
        if depth > _DEEPEST:
            raise PatternError("it is nested too deeply, or a list holds itself")
        options = [self._series(tokens, depth)]
        while tokens and tokens[0] == "|":
            tokens.popleft()
            options.append(self._series(tokens, depth))
        return _any_of([option.parts[0] if len(option.parts) == 1 else option for option in options])

    def _series(self, tokens: deque[str], depth: int) -> Series:
        parts: list[Part] = []
        while tokens and tokens[0] not in "|)<>":
            token = tokens.popleft()
            if token == "(":
                parts.append(self._choice(tokens, depth + 1))
                _expect(tokens, ")")
            elif token == "?" and parts:
                parts[-1] = Choice((parts[-1], _NOTHING))
            elif token in "?*[]@":
                raise PatternError(f'unexpected "{token}"')
            else:
                if token not in self._parts:
                    self._parts[token] = self._list(token[1:], depth) if token[0] == "@" else self._word(token)
                parts.append(self._parts[token])
        return Series(tuple(parts))

    def _list(self, name: str, depth: int) -> Part:
        if name not in self._lists:
            raise PatternError(f"there is no list @{name}")
        options = []
        for entry in self._lists[name]:
            tokens = _tokens(entry)
            options.append(self._choice(tokens, depth + 1))
            if tokens:
                raise PatternError(f'unexpected "{tokens[0]}" in the list @{name}')
        return _any_of(options)

    def _word(self, token: str) -> OneOf:
        stem, bracket, inside = fold(token).text.partition("[")
        endings = [ending.strip() for ending in inside.rstrip("]").split(",")]
        keys = frozenset(stem + ending for ending in (["", *endings] if bracket and len(endings) == 1 else endings))
        self.keys |= keys
        return OneOf(keys)


def _tokens(source: str) -> deque[str]:
    return deque(_TOKEN.findall(unicodedata.normalize("NFC", source)))


def _expect(tokens: deque[str], sign: str) -> None:
    if not tokens or tokens.popleft() != sign:
        raise PatternError(f'"{sign}" is missing')


def _any_of(options: list[Part]) -> Part:
    single_words = [option.first for option in options if isinstance(option, OneOf)]
    if len(single_words) > 1:
        options = [OneOf(frozenset().union(*single_words)), *(o for o in options if not isinstance(o, OneOf))]
    return options[0] if len(options) == 1 else Choice(tuple(options))
