"""The packaged rule matcher."""

import re
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from weakref import WeakKeyDictionary

from evenhand.core.document import Excerpt, FieldName
from evenhand.core.text import fold
from evenhand.tools.rules.grammar import Grammar
from evenhand.tools.rules.patterns import Match
from evenhand.tools.rules.protocol import Hit, Rule, RuleSet, Sentences
from evenhand.tools.rules.sentence import Sentence
from evenhand.tools.rules.words import PLAIN_WORD

_grammars: WeakKeyDictionary[RuleSet, dict[str, Grammar]] = WeakKeyDictionary()
_compiling = threading.Lock()
_OPENING = re.compile(r"""(?:[(\["“'‘*_]|«\s?)\Z""")
_CLOSING = re.compile(r"""[)\]"”'’*_]|\s?»""")


def grammar_of(rule_set: RuleSet, language: str) -> Grammar:
    with _compiling:
        by_language = _grammars.setdefault(rule_set, {})
        if language not in by_language:
            by_language[language] = Grammar(rule_set, language)
        return by_language[language]


class WordMatcher:
    def match(self, rule_set: RuleSet, documents: Sequence[Sentences]) -> list[list[Hit]]:
        return [self._match_one(rule_set, sentences) for sentences in documents]

    def guarded(self, rule_set: RuleSet, sentences: Sentences) -> set[tuple[FieldName, int]]:
        return {
            (excerpt.field, excerpt.start + at)
            for excerpt, languages in sentences
            for language in languages
            for start, end in Sentence(excerpt, grammar_of(rule_set, language)).guarded_spans()
            for at in range(start, end)
        }

    def _match_one(self, rule_set: RuleSet, sentences: Sentences) -> list[Hit]:
        by_language = defaultdict(list)
        for excerpt, languages in sentences:
            for language in languages:
                by_language[language].append(excerpt)
        return [
            hit for language, excerpts in by_language.items() for hit in _hits(grammar_of(rule_set, language), excerpts)
        ]


def _hits(grammar: Grammar, excerpts: Sequence[Excerpt]) -> Iterator[Hit]:
    sentences = [Sentence(excerpt, grammar) for excerpt in excerpts]

    @cache
    def anywhere(sources: tuple[str, ...]) -> bool:
        return bool(sources) and any(sentence.covered_by(sources) for sentence in sentences)

    for sentence in sentences:
        reached: dict[str, int] = {}
        for rule, match in sorted(sentence.candidates(), key=lambda found: (found[1].start, -found[1].end)):
            in_context = not anywhere(rule.unless_text) and (not rule.needs_text or anywhere(rule.needs_text))
            if in_context and match.start >= reached.get(rule.id, 0):
                reached[rule.id] = match.end
                yield _hit(rule, grammar.language, sentence, match)


def _hit(rule: Rule, language: str, sentence: Sentence, match: Match) -> Hit:
    excerpt = sentence.excerpt
    start, end = sentence.span(match.start)[0], sentence.span(match.end - 1)[1]
    replacement = _replacement(rule, sentence, match)
    if replacement is not None and _leaves_debris(excerpt.text, start, end, replacement):
        replacement = None
    return Hit(rule, language, excerpt.field, excerpt.start + start, excerpt.start + end, replacement)


def _replacement(rule: Rule, sentence: Sentence, match: Match) -> str | None:
    if not sentence.covered_by(rule.replace_unless).isdisjoint(range(match.start, match.end)):
        return None
    words = sentence.words[match.start : match.end]
    for phrase, better in rule.replace.items():
        keys = PLAIN_WORD.findall(fold(phrase).text)
        if len(keys) == len(words) and all(key in word for key, word in zip(keys, words, strict=True)):
            return better
    return None


def _leaves_debris(text: str, start: int, end: int, replacement: str) -> bool:
    """As deleting "young" would in "young-looking" or "(young)", or adding "(H/F)" in "vendeur-conseil"."""
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    if replacement:
        return replacement.endswith(")") and after.startswith(("-", "/"))
    in_a_compound = after.startswith("-") or (before.endswith("-") and before[0].isalpha())
    return in_a_compound or bool(_OPENING.search(before) and _CLOSING.match(after))
