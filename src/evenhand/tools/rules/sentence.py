"""One sentence as a grammar sees it. Each question about it is worked out once, so cost stays linear."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from evenhand.core.document import Excerpt
from evenhand.core.text import fold
from evenhand.tools.rules.grammar import Grammar
from evenhand.tools.rules.patterns import Match
from evenhand.tools.rules.protocol import Rule

_QUOTED = re.compile(r'"[^"]{1,600}"|“[^“”]{1,600}”|«[^«»]{1,600}»|(?<!\w)[\'‘].{1,300}?[\'’](?!\w)', re.DOTALL)
_NEXT_WORDS = 3
# In text with no full stops, one denial must not excuse everything that follows it.
_LONGEST_REACH = 50


class Sentence:
    def __init__(self, excerpt: Excerpt, grammar: Grammar) -> None:
        self.excerpt = excerpt
        self._folded = fold(excerpt.text)
        self._found = grammar.vocabulary.words(self._folded.text)
        self.words = [keys for _, keys in self._found]
        self._keys = frozenset().union(*self.words)
        self._grammar = grammar
        self._covered: dict[tuple[str, ...], set[int]] = {}

    def candidates(self) -> Iterator[tuple[Rule, Match]]:
        """Matches that nothing in this sentence excuses."""
        for rule, match in self._grammar.rule_index.matches(self.words, self._keys):
            if not (
                (rule.needs_sentence and not self.covered_by(rule.needs_sentence))
                or self.covered_by(rule.unless_sentence)
                or not self.covered_by(rule.unless).isdisjoint(range(match.start, match.end))
                or (rule.guarded and self._is_guarded(match))
            ):
                yield rule, match

    def span(self, word: int) -> tuple[int, int]:
        """Where a word stands in the sentence."""
        return self._folded.span(*self._found[word][0])

    def covered_by(self, sources: tuple[str, ...]) -> set[int]:
        """The positions of the words that these patterns match."""
        if sources not in self._covered:
            patterns = (self._grammar.patterns[source] for source in sources)
            matches = (match for pattern in patterns for match in pattern.matches(self.words, self._keys))
            self._covered[sources] = {at for match in matches for at in range(match.first, match.last)}
        return self._covered[sources]

    def guarded_spans(self) -> Iterator[tuple[int, int]]:
        return (self.span(word) for word in self._guards_over if word < len(self.words))

    def _is_guarded(self, match: Match) -> bool:
        guards = self._guards_over.get(match.start, []) + self._guards_over.get(match.first, [])
        # The "not" of "women are not leaders" belongs to the stereotype and does not deny it.
        return any(guard.first < match.first or guard.last > match.last for guard in guards)

    @cached_property
    def _guards_over(self) -> dict[int, list[Match]]:
        over: dict[int, list[Match]] = {}
        for guard, match in self._grammar.guard_index.matches(self.words, self._keys):
            for at in self._reach(guard.covers, match):
                over.setdefault(at, []).append(match)
        return over

    def _reach(self, covers: str, guard: Match) -> Iterable[int]:
        near = range(max(0, guard.first - _LONGEST_REACH), guard.last + _LONGEST_REACH)
        if covers == "sentence":
            return near
        if covers == "quoted":
            return self._quoted.intersection(near)
        end = guard.end + _NEXT_WORDS if covers == "next" else near.stop
        return range(guard.end, next((at for at in range(guard.end, end) if at in self._turns), end))

    @cached_property
    def _turns(self) -> set[int]:
        """Where the sentence changes direction: after a semicolon, or at "but"."""
        turns = {m.first for pattern in self._grammar.contrast for m in pattern.matches(self.words, self._keys)}
        return turns | {self._word_from(sign.end()) for sign in re.finditer(";", self.excerpt.text)}

    @cached_property
    def _quoted(self) -> set[int]:
        quotations = (quotation.span() for quotation in _QUOTED.finditer(self.excerpt.text))
        return {at for start, end in quotations for at in range(self._word_from(start), self._word_from(end))}

    def _word_from(self, offset: int) -> int:
        return bisect_left(range(len(self.words)), offset, key=lambda word: self.span(word)[0])
