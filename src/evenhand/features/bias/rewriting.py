"""Applies the safe replacements, and mends the words next to each so that the sentence still stands.

The web app's applying.ts does the same for one suggestion at a time.
"""

import re
from collections.abc import Iterable

from evenhand.core.document import FieldName
from evenhand.core.finding import Finding
from evenhand.core.spans import in_reading_order
from evenhand.core.text import fold

# Mending looks this far to each side, which keeps the cost of a finding constant.
_NEAR = 40
_SPACE = r"(?: |\r?\n *)"
_JOINER = rf"(?:,?{_SPACE}(?:and|or|et|ou|&){_SPACE}|,{_SPACE}| ?/ ?)"
_JOINER_AFTER = re.compile(_JOINER, re.IGNORECASE)
_JOINER_BEFORE = re.compile(rf"{_JOINER}\Z", re.IGNORECASE)
_WRAP = re.compile(r"\r?\n *(?=[a-zà-ÿ])")
# "For a woman" is no item of a list: the "and" after it joins something else.
_ASIDE = re.compile(r"(?:for|pour)\s", re.IGNORECASE)
_SENTENCE_START = re.compile(r"(?:\A|[.!?]\s+|\n[\s*•-]*)\Z")
_ARTICLE = re.compile(r"\b(an?)(\s+)\Z", re.IGNORECASE)
_SOUNDS_LIKE_VOWEL = re.compile(r"(?!eu|one\b|once|uni(?![mn])|us[aeu]|ut[io])[aeiou]|hou?n[eo]|hour|heir")
_ELIDABLE = re.compile(r"\b(?:(l)[ea]|(d|qu|j|n)e)\s+\Z", re.IGNORECASE)
_ELIDED = re.compile(r"\b(l|d|qu|j|n)['’]\Z", re.IGNORECASE)
_FRENCH_VOWEL = re.compile(r"[aeiou]|h(?!and|aut|ors|as|ont|ier)")
_FRENCH_FEMININE = re.compile(r"\w*(?:e|tion|sion)\b")


def with_capitals_of(words: str, replacement: str) -> str:
    if words.isupper() and len(words) > 3:
        return replacement.upper()
    return replacement[:1].upper() + replacement[1:] if words[:1].isupper() else replacement


def rewrite(text: str, findings: Iterable[Finding], language: str, field: FieldName = "text") -> str:
    done: list[str] = []
    at = 0
    for finding in in_reading_order(findings):
        start, end = finding.span
        if finding.field != field or finding.replacement is None or start < at:
            continue
        before = (done.pop() if done else "") + text[at:start]
        settled, before = before[:-_NEAR], before[-_NEAR:]
        if finding.replacement:
            before, at = _agreeing(before, finding.replacement, language) + finding.replacement, end
        else:
            before, at = _after_deletion(before, text, end, finding.text_span, language)
        done += [settled, before]
    return "".join([*done, text[at:]])


def _after_deletion(before: str, text: str, at: int, deleted: str, language: str) -> tuple[str, int]:
    """Mends what comes before the deleted words, and says where the text goes on."""
    if _ASIDE.match(deleted) and not _SENTENCE_START.search(before):
        return before.rstrip().removesuffix(","), at
    joined_before, joined_after = _JOINER_BEFORE.search(before), _JOINER_AFTER.match(text, at)
    if joined_before and not (joined_before[0] == ", " and text[at : at + 1] == " " and not joined_after):
        before = before[: joined_before.start()]
    elif joined_after:
        at = joined_after.end()
    elif wrap := _WRAP.match(text, at):
        at = wrap.end()
    elif text[at : at + 1] == " " and text[at + 1 : at + 2].strip(":;!?"):
        at += 1
        before = before.removesuffix(", ") + " " if joined_before else before
    else:
        before = before.rstrip(" ")
    following = text[at : at + _NEAR]
    if deleted[:1].isupper() and following[:1].islower() and _SENTENCE_START.search(before):
        return before + following[0].upper(), at + 1
    return _agreeing(before, following, language), at


def _agreeing(before: str, following: str, language: str) -> str:
    """`before`, with its last word suited to the sound that now follows it."""
    sound = fold(following).text
    if not sound[:1].isalpha():
        return before
    if language == "en":
        ending = "n" if _SOUNDS_LIKE_VOWEL.match(sound) else ""
        ending = ending.upper() if following[:4].isupper() else ending
        return _ARTICLE.sub(lambda article: f"{article[1][0]}{ending}{article[2]}", before)
    if _FRENCH_VOWEL.match(sound):
        return _ELIDABLE.sub(lambda word: f"{word[1] or word[2]}'", before)
    feminine = _FRENCH_FEMININE.match(following.lower())
    return _ELIDED.sub(lambda word: f"{word[1]}{'a' if feminine and word[1] in 'lL' else 'e'} ", before)
