"""The organisations and places that a text names, which are not masked."""

from collections.abc import Iterator, Sequence

import regex

from evenhand.tools.masking import vocabulary as words
from evenhand.tools.masking.addresses import named_streets
from evenhand.tools.masking.names import starts_sentence
from evenhand.tools.masking.page import Page
from evenhand.tools.masking.protocol import Mention
from evenhand.tools.masking.vocabulary import CAPITALISED, FRENCH_LINK

_PROPER = rf"(?=(?-i:\p{{Lu}}))(?!(?:{words.SMALL_WORDS}|{words.TITLES}|{words.CALENDAR})\b){CAPITALISED}"
_NAMED = regex.compile(
    rf"(?i)\b(?:(?:{words.FRENCH_VENUES}|{words.FRENCH_BODIES})(?: {FRENCH_LINK}?{_PROPER}){{1,4}}"
    rf"|(?:{_PROPER} ){{1,4}}(?=(?-i:\p{{Lu}}))(?:{words.ENGLISH_VENUES}|{words.ENGLISH_BODIES})\b)"
)
_PROPER_RUN = regex.compile(rf"(?i)\b(?![dl]')(?P<word>{_PROPER})(?:(?:'s)? (?P<word>{_PROPER})){{0,5}}")


def find_keywords(page: Page, masked: Sequence[Mention], threshold: float) -> Iterator[str]:
    hidden = page.coverage(masked)
    spans = [*named_streets(page), *(found.span() for found in _NAMED.finditer(page.text))]
    for run in _PROPER_RUN.finditer(page.text) if page.reaches("place_or_org", threshold) else ():
        tagged = [page.score("place_or_org", *span) >= threshold for span in run.spans("word")]
        # A sentence's first word has a capital anyway.
        first = int(starts_sentence(page, run.start()) and not tagged[0])
        if any(tagged):
            spans.append((run.starts("word")[first], run.end()))
    joined: list[tuple[int, int]] = []
    for start, end in sorted(span for span in spans if not any(hidden[span[0] : span[1]])):
        if joined and page.text[joined[-1][1] : start] in ("", " ", "'"):
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        else:
            joined.append((start, end))
    return (keyword for start, end in joined if not (keyword := page.text[start:end]).islower() and len(keyword) > 2)
