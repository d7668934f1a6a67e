"""Finds what a description mentions, and tells what it affirms from what it denies."""

import re
import tomllib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from evenhand.core.document import Excerpt
from evenhand.features.reading import ReadDocument
from evenhand.features.risk.wording import DATA
from evenhand.features.shape import Run
from evenhand.tools.language.protocol import LANGUAGES
from evenhand.tools.rules.protocol import Hit, Rule, RuleSet

Span = tuple[int, int]

_WORD_OR_STOP = re.compile(r"[^\W_]+|[,;:()—]")
# How many words each kind of negation reaches, and how many more after each "or".
_REACH = {"denies": 10, "lacks": 3, "without": 6}
_AFTER_ALTERNATIVE = 4
_LONGEST_REACH = 400


@dataclass
class Statement:
    """One sentence of a description."""

    excerpt: Excerpt
    cues: dict[str, Span] = field(default_factory=dict)
    """The first affirmed mention of each cue, as offsets in the field."""
    denied: set[str] = field(default_factory=set)
    affirmed_text: str = ""
    """The sentence without the words that it negates."""


def find_statements(run: Run, reads: Sequence[ReadDocument]) -> list[list[Statement]]:
    hits: list[list[Hit]] = [[] for read in reads for _ in read.sentences]
    sentences = [sentence for read in reads for sentence in read.sentences]
    for language in LANGUAGES:
        places = [at for at, (_, languages) in enumerate(sentences) if language in languages]
        if places:
            found = run.tools.rules.match(_rule_set(language), [[(sentences[at][0], [language])] for at in places])
            for at, own in zip(places, found, strict=True):
                hits[at] += own
    statements = (_statement(excerpt, own) for (excerpt, _), own in zip(sentences, hits, strict=True))
    return [[next(statements) for _ in read.sentences] for read in reads]


@cache
def _lexicon() -> dict[str, Any]:
    return tomllib.loads((DATA / "cues.toml").read_text(encoding="utf-8"))


@cache
def _rule_set(language: str) -> RuleSet:
    return RuleSet(
        rules=[
            Rule(id=name, type=kind, severity="low", match=patterns[language], explanation="", guarded=False)
            for kind, entries in _lexicon().items()
            for name, patterns in entries.items()
        ]
    )


def _statement(excerpt: Excerpt, hits: list[Hit]) -> Statement:
    markers: dict[str, list[Span]] = defaultdict(list)
    for hit in hits:
        if hit.rule.type == "negation":
            markers[hit.rule.id].append((hit.start - excerpt.start, hit.end - excerpt.start))
    negated = {at for start, end in _negated_spans(excerpt.text, markers) for at in range(start, end)}
    affirmed = "".join(" " if at in negated else c for at, c in enumerate(excerpt.text)) if negated else excerpt.text
    statement = Statement(excerpt, affirmed_text=affirmed)
    for hit in hits:
        if hit.rule.type != "cue":
            continue
        # A cue that is itself worded as a negation, such as "no human review", starts before what is negated.
        if hit.start - excerpt.start in negated:
            statement.denied.add(hit.rule.id)
        else:
            statement.cues.setdefault(hit.rule.id, (hit.start, hit.end))
    return statement


def _negated_spans(text: str, markers: dict[str, list[Span]]) -> Iterator[Span]:
    pseudo = {at for start, end in markers["pseudo"] for at in range(start, end)}
    turns = sorted(start for start, _ in markers["turn"])
    alternatives = sorted(start for start, _ in markers["alternative"])
    for kind, reach in _REACH.items():
        for start, end in markers[kind]:
            if end - 1 not in pseudo:
                # French puts the verb inside its negation, so the span starts after the marker's first word.
                opening = next(_WORD_OR_STOP.finditer(text, start)).end()
                turn = turns[bisect_left(turns, end) :][:1]
                yield opening, _reach(text, end, min([*turn, end + _LONGEST_REACH]), reach, alternatives)
    for start, _ in markers["denied"]:
        earliest = max(0, start - _LONGEST_REACH)
        yield max(earliest, *(text.rfind(stop, earliest, start) for stop in ",;:")), start


def _reach(text: str, start: int, limit: int, words: int, alternatives: list[int]) -> int:
    """Where a negation ends: at a stop, after `words` words, or at a comma that is not part of an "or" list."""
    end = start
    listed = alternatives[bisect_left(alternatives, start) : bisect_right(alternatives, limit)]
    for token in _WORD_OR_STOP.finditer(text, start, limit):
        if token.start() in listed or (token[0] == "," and any(0 < at - token.end() < 50 for at in listed)):
            words = max(words, _AFTER_ALTERNATIVE)
        elif not token[0].isalnum() or words == 0:
            break
        else:
            words, end = words - 1, token.end()
    return end
