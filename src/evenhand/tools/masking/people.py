"""Follows each person through a document: further mentions, and which mentions are the same person."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import regex

from evenhand.core.text import fold
from evenhand.tools.masking.names import PARTICLE, names_a_place, starts_sentence
from evenhand.tools.masking.page import Page, ending
from evenhand.tools.masking.protocol import Mention

_PART = regex.compile(r"\p{L}+(?:['-]\p{L}+)*")
_FIRST_DOT_LAST = regex.compile(r"([\p{L}-]+)[._][\p{L}-]+(?=\d*@)")
_MAN = ending(r"\b(?:m|mr|monsieur|sir)\.? ")
_WOMAN = ending(r"\b(?:mme|mlle|mrs|ms|miss|madame|mademoiselle)\.? ")
_BARELY_A_NAME = 0.02
_MOST_NAMESAKES = 20


def _parts(name: str) -> frozenset[str]:
    every = [fold(part).text for part in _PART.findall(name)]
    return frozenset([part for part in every if len(part) > 1 and not PARTICLE.fullmatch(part)] or every)


def further_mentions(
    pages: Sequence[Page], mentions: Sequence[Sequence[Mention]], is_common: Callable[[str], bool]
) -> list[list[Mention]]:
    """For each page, the words that repeat part of a name, or of a first.last@ address, in the document."""
    known = {
        part
        for page, own in zip(pages, mentions, strict=True)
        for mention in own
        for part in _name_parts(mention, page.text[mention.start : mention.end], is_common)
        if len(part) > 1 and not PARTICLE.fullmatch(part)
    }
    return [list(_repeats(page, known, is_common)) if known else [] for page in pages]


def _name_parts(mention: Mention, typed: str, is_common: Callable[[str], bool]) -> Iterable[str]:
    if mention.type == "PERSONNE":
        return _parts(typed)
    login = _FIRST_DOT_LAST.match(typed) if mention.type == "EMAIL" else None
    # Not mairie.quimper@ nor service.client@.
    return _parts(login[0]) if login and not is_common(login[1]) else ()


def _repeats(page: Page, known: set[str], is_common: Callable[[str], bool]) -> Iterator[Mention]:
    place_ends = -2
    for word in page.words:
        if fold(word.text).text not in known:
            continue
        if word.start == place_ends + 1 or names_a_place(page, word.start, word.end):
            place_ends = word.end
            continue
        score = page.score("person", word.start, word.end)
        # Pierre and Rose are also a stone and a flower.
        if word.text[0].islower() and is_common(word.text):
            continue
        if 0 < score < _BARELY_A_NAME and starts_sentence(page, word.start) and is_common(word.text):
            continue
        yield Mention("PERSONNE", word.start, word.end, "name.repeated", max(score, 0.7))


def identified(pages: Sequence[Page], mentions: Sequence[Sequence[Mention]]) -> list[list[Mention]]:
    """Gives a shorter name the identity of the fuller one that holds it: the latest one, if several do."""
    fullest: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
    names = (
        page.text[m.start : m.end]
        for page, own in zip(pages, mentions, strict=True)
        for m in own
        if m.type == "PERSONNE"
    )
    for name in sorted(dict.fromkeys(map(_parts, names)), key=len, reverse=True):
        if not _holding(name, fullest):
            for part in name:
                fullest[part].append(name)
    seen: dict[frozenset[str], int] = {}
    sexes: dict[frozenset[str], str] = {}

    def identify(page: Page, mention: Mention, position: int) -> Mention:
        name = _parts(page.text[mention.start : mention.end])
        sex = "m" if page.follows(_MAN, mention.start) else "f" if page.follows(_WOMAN, mention.start) else ""
        person = max(
            _holding(name, fullest) or [name],
            key=lambda full: (sexes.get(full, sex) == sex or not sex, seen.get(full, -1)),
        )
        seen[person] = position
        # M. Durand and Mme Durand are two people.
        other = sex if sex and sexes.setdefault(person, sex) != sex else ""
        return replace(mention, identity=" ".join([*sorted(person), other]))

    positions = iter(range(sum(map(len, mentions))))
    return [
        [identify(page, mention, next(positions)) if mention.type == "PERSONNE" else mention for mention in own]
        for page, own in zip(pages, mentions, strict=True)
    ]


def _holding(name: frozenset[str], fullest: dict[str, list[frozenset[str]]]) -> list[frozenset[str]]:
    rarest = min((fullest.get(part, []) for part in sorted(name)), key=len, default=[])
    return [full for full in rarest[:_MOST_NAMESAKES] if name <= full]
