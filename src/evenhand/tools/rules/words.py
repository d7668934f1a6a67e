"""Cuts a sentence into the words that patterns are compared with, seeing through disguised spellings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby

import regex

# Keys that no folded word can equal.
NUMBER, URL, EMAIL = "#", "URL", "EMAIL"

PLAIN_WORD = regex.compile(r"\p{L}+|\d+|[€$£%+]")
_LONGEST_WORD = 30
_CHUNK = regex.compile(
    r"""[ ,']{0,2}+(?:(?P<plain>\p{L}{2,}+(?=[ ,']))  # Most words, without trying what follows.
    |(?P<url>(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]]
        |(?<![\w.@-])(?:[a-z0-9-]{2,63}+\.){1,4}(?:com|net|org|fr|eu|io|co|uk|info|biz|xyz|ly|me|tv|top|shop|bzh)\b
         (?![@-])(?:/[^\s<>"]*[^\s<>".,;:!?)\]])?)
    |(?P<email>(?<![\w.+-])[\w.+-]{1,64}+@(?:[\w-]{1,63}+\.){1,4}\p{L}{2,20})
    |(?P<spaced>(?<![\p{L}\d*']|(?<!\p{L})\p{L}\.)\p{L}(?P<gap>[ .*_-])(?:\p{L}(?P=gap)){1,80}\p{L}(?![\p{L}\d*']))
    |(?P<plain>\p{L}++(?![\d*@$\#]|!\p{L}))
    |(?P<mixed>(?:[\p{L}\d*@$\#]|(?<=\p{L})!(?=\p{L}))+|[€£%+]))""",
    regex.VERBOSE,
)
_LEET = str.maketrans("013457@$!#", "oieastasi*")
_REPEATED = re.compile(r"(.)\1+")
_STRETCHED = re.compile(r"(.)\1\1")


Keys = frozenset[str]
"""Every pattern word that a word can be read as."""
Span = tuple[int, int]


class Vocabulary:
    """The words that a set of patterns uses. A disguise is only ever read as one of these."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = frozenset(keys)
        self._prefix_lengths = sorted({len(key) - 1 for key in self._keys if key.endswith("*")})
        self._keys_of = lru_cache(maxsize=20_000)(self._read_plain)
        self._unmasked = lru_cache(maxsize=1_000)(self._read_masked)

    def words(self, folded: str) -> list[tuple[Span, Keys]]:
        found: list[tuple[Span, Keys]] = []
        for chunk in _CHUNK.finditer(folded):
            if plain := chunk["plain"]:
                found.append((chunk.span("plain"), self._keys_of(plain[:200])))
            elif chunk["mixed"]:
                found += self._mixed(chunk["mixed"], chunk.start("mixed"))
            elif chunk["spaced"]:
                found += self._spaced(chunk["spaced"][::2], chunk.start("spaced"))
            elif chunk["url"]:
                found.append((chunk.span("url"), frozenset([URL])))
            else:
                found.append((chunk.span("email"), frozenset([EMAIL])))
        return found

    def _read_plain(self, word: str) -> Keys:
        if word.isdigit():
            return frozenset([word, NUMBER])
        spellings = {word}
        if _STRETCHED.search(word):
            spellings |= {_squeezed(word), *self._by_squeezed.get(_squeezed(word), ())}
        prefixes = {f"{spelling[:length]}*" for spelling in spellings for length in self._prefix_lengths}
        return frozenset(spellings | (prefixes & self._keys))

    def _read_masked(self, word: str) -> Keys:
        """The vocabulary's words that fit a spelling such as "c0nnard" or "f**k"."""
        if len(word) > _LONGEST_WORD:
            return frozenset()
        letters = word.translate(_LEET)
        if "*" not in letters:
            return (self._keys_of(letters) | self._keys_of(word.replace("1", "l").translate(_LEET))) & self._keys
        return frozenset(
            key
            for key in self._by_initial.get(letters[0], ())
            if (len(key) - 1 <= len(letters) if key.endswith("*") else len(key) == len(letters))
            and all(ours in (theirs, "*") for ours, theirs in zip(letters, key.rstrip("*"), strict=False))
        )

    def _mixed(self, chunk: str, at: int) -> Iterator[tuple[Span, Keys]]:
        # Stars round a word are emphasis, and one after it is a footnote.
        body = chunk.strip("*#") if chunk[0] in "*#" or not chunk.endswith("**") else chunk
        start = at + chunk.find(body)
        bare = body.rstrip("*")
        if len(bare) > 3 and bare in self._keys:
            body = bare
        if _may_be_masked(body) and (keys := self._unmasked(body)):
            yield (start, start + len(body)), keys
        else:
            for part in PLAIN_WORD.finditer(chunk):
                yield (at + part.start(), at + part.end()), self._keys_of(part[0][:200])

    def _spaced(self, letters: str, at: int) -> Iterator[tuple[Span, Keys]]:
        """Reads "a y o u n g m a n" as the longest known words in it."""
        first = 0
        while first < len(letters):
            sizes = range(min(_LONGEST_WORD, len(letters) - first), 2, -1)
            size = next((n for n in sizes if self._keys_of(letters[first : first + n]) & self._keys), 1)
            yield (at + 2 * first, at + 2 * (first + size) - 1), self._keys_of(letters[first : first + size])
            first += size

    @cached_property
    def _by_squeezed(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for key in self._keys:
            index[_squeezed(key)].append(key)
        return index

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        return {initial: list(keys) for initial, keys in groupby(sorted(self._keys), key=lambda key: key[0])}


def _squeezed(word: str) -> str:
    return _REPEATED.sub(r"\1", word)


def _may_be_masked(word: str) -> bool:
    """Not a plain word, nor a quantity such as "30s" or "25ans"."""
    letters = sum(map(str.isalpha, word))
    if letters == len(word) or len(word) < 3 or word[:2].isdigit():
        return False
    return word[0].isalpha() or letters > 2
