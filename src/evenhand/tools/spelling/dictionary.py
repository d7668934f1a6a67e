"""pyspellchecker's dictionaries, with the words and spellings that they lack."""

import re
import threading
import tomllib
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files

from spellchecker import SpellChecker

from evenhand.tools.spelling.protocol import Slip, Suggestion

_BARE = str.maketrans("àâäçéèêëîïôöùûü", "aaaceeeeiioouuu")
_LETTERS = "abcdefghijklmnopqrstuvwxyzéè"
_ADDED_PER_MILLION = 1.5
_LONGEST_WORD = 28


class PackagedSpeller:
    def __init__(self) -> None:
        self._loaded: dict[str, PackagedDictionary] = {}
        self._lock = threading.Lock()

    def dictionary(self, language: str) -> "PackagedDictionary":
        with self._lock:
            if language not in self._loaded:
                self._loaded[language] = PackagedDictionary(language)
            return self._loaded[language]


class PackagedDictionary:
    def __init__(self, language: str) -> None:
        listed = SpellChecker(language=language, distance=1).word_frequency
        self._counts, self._million = listed.dictionary, listed.total_words / 1e6
        own = tomllib.loads(files(__package__).joinpath(f"{language}.toml").read_text("utf-8"))
        for word in own["words"].split():
            self._counts[word] = max(self._counts.get(word, 0), round(_ADDED_PER_MILLION * self._million))
        self._spared = frozenset(own["spared"].split())
        self._misspellings = dict(pair.replace("_", " ").split(">") for pair in own["misspellings"].split())
        for word in self._misspellings:
            self._counts.pop(word, None)
        self._variants = [(re.compile(pattern), usual) for pattern, usual in own["variants"]]
        self._endings = [(re.compile(f"(?<=...)(?:{pattern})$"), bases) for pattern, *bases in own["endings"]]
        self._prefixes = tuple(own["prefixes"].split())
        self._sounds = [(a, b) for group in own["sounds"] for a in group.split() for b in group.split() if a != b]
        self.suggest = lru_cache(maxsize=4096)(self._suggest)

    def frequency(self, word: str) -> float:
        return float(self._counts.get(word, 0) / self._million)

    def knows(self, word: str) -> bool:
        if word in self._counts or word in self._spared:
            return True
        if word in self._misspellings:
            return False
        return any(pattern.sub(usual, word) in self._counts for pattern, usual in self._variants)

    def could_exist(self, word: str) -> bool:
        stems = [word.removeprefix(prefix) for prefix in self._prefixes if word.startswith(prefix)]
        return any(self._is_inflected(stem) for stem in (word, *(stem for stem in stems if len(stem) > 3)))

    def _is_inflected(self, word: str) -> bool:
        return self.knows(word) or any(
            self.knows(word[: ending.start()] + base)
            for pattern, bases in self._endings
            if (ending := pattern.search(word))
            for base in bases
        )

    def _suggest(self, word: str) -> Sequence[Suggestion]:
        if word in self._misspellings:
            return [Suggestion(self._misspellings[word], "listed", _ADDED_PER_MILLION)]
        found: dict[str, Slip] = {}
        if len(word) <= _LONGEST_WORD:
            for typed, slip in self._slips(word):
                # A slip and a missing accent often come together.
                respelt = self._accented.get(typed.translate(_BARE), ()) if slip == "accent" or word.isascii() else ()
                for candidate in (typed, *respelt):
                    if candidate != word and candidate in self._counts:
                        found.setdefault(candidate, slip)
        suggestions = (Suggestion(candidate, slip, self.frequency(candidate)) for candidate, slip in found.items())
        return sorted(suggestions, key=lambda suggestion: -suggestion.frequency)

    def _slips(self, word: str) -> Iterator[tuple[str, Slip]]:
        """What the writer may have meant, by the likeliest slips first."""
        cuts = [(word[:at], word[at:]) for at in range(len(word))]
        yield word.translate(_BARE), "accent"
        yield from ((head + tail[1] + tail[0] + tail[2:], "swap") for head, tail in cuts[:-1])
        yield from ((head + tail[0] + tail, "doubling") for head, tail in cuts if tail[0] not in "aiu")
        yield from ((head + tail[1:], "doubling") for head, tail in cuts if head[-1:] == tail[0])
        for typed, meant in self._sounds:
            yield from ((head + meant + tail[len(typed) :], "sound") for head, tail in cuts if tail.startswith(typed))
        yield from ((head + letter + tail, "omission") for head, tail in cuts for letter in _LETTERS)
        yield from ((head + tail[1:], "insertion") for head, tail in cuts)

    @cached_property
    def _accented(self) -> dict[str, tuple[str, ...]]:
        """The words that have accents, by their spelling without."""
        index: dict[str, tuple[str, ...]] = {}
        for word in self._counts:
            if not word.isascii():
                bare = word.translate(_BARE)
                index[bare] = (*index.get(bare, ()), word)
        return index
