"""Dates of birth. Only the words before a date say that it is one, so every other date stays."""

from collections.abc import Iterator

import regex

from evenhand.tools.masking import vocabulary as words
from evenhand.tools.masking.page import Page, ending
from evenhand.tools.masking.protocol import BIRTH_DATE, Mention
from evenhand.tools.masking.vocabulary import CAPITALISED

_DAY = r"(?:(?:[0-2]?\d|3[01])(?:er|st|nd|rd|th)?|premier)"
_MONTH = (
    rf"(?:{words.FRENCH_MONTHS}|january|february|march|april|may|june|july|august|september|october|november|december"
    r"|(?:janv?|f[ée]vr?|feb|mar|a[pv]r|jun|jul|juil|aug|sept?|oct|nov|d[ée]c)\b(?:\.(?=,? \d))?)"
)
# Nobody alive was born before 1900: such a date is history.
_YEAR = r"(?:(?:19|20)\d\d|'?\d\d(?! ?(?:ans|years|h)\b))"
_DATE = (
    rf"(?:{_DAY}(?: of)?[ /-]{_MONTH}|{_MONTH} (?:the )?{_DAY})(?:,?[ /-]{_YEAR}|(?!\.?,? \d{{4}}\b))"
    rf"|{_DAY}(?P<mark> ?[/.-] ?| ){_DAY}(?P=mark){_YEAR}|(?:19|20)\d\d[/.-]\d\d?[/.-]\d\d?|[0-3]\d[0-3]\d{_YEAR}"
)
_WHERE = rf"(?:à|a|au|en|in|at) (?:l[ae] )?{CAPITALISED}(?:,? {CAPITALISED}){{0,3}}(?: \([^()\n]{{1,30}}\))?"
_BORN = rf"(?:n[ée]e?s?|né[(.·-]e\)?|born|naquit)(?: {_WHERE},?)?"
_LABEL = (
    r"date de naiss(?:ance|\.)?|date et lieu de naissance|date of birth|birth ?date|d\.?o\.?b\b\.?|ddn"
    r"|(?:my|his|her) birthday|naissance(?= ?:)"
)
_BETWEEN = (
    r"(?:[ :=,(\t\r\n-]{1,6}(?:le|un|on|the|est|c'est|is|was|\p{L}{3,6}(?:day|di)|dimanche)\b){0,3}[ :=,(\t\r\n-]{0,6}"
)
_BIRTH = regex.compile(rf"(?i)\b(?:(?P<born>{_BORN})|{_LABEL}){_BETWEEN}(?<!\d)(?P<date>{_DATE})(?![\p{{L}}\d])")
_OF_A_THING = ending(
    rf"\b(?:{words.FRENCH_BODIES}|{words.ENGLISH_BODIES}|projet|idée|initiative|festival|mouvement|commune|parti"
    r"|project|idea|movement|scheme|charity|campaign|party)\b"
    rf"(?: {CAPITALISED}){{0,4}},?(?: (?:qui|which|that|est|était|was|officiellement|officially)){{0,3}} "
)


def find_birth_dates(page: Page) -> Iterator[Mention]:
    for found in _BIRTH.finditer(page.text):
        if not (found["born"] and page.follows(_OF_A_THING, found.start())):
            yield Mention("IDENTIFIANT", *found.span("date"), BIRTH_DATE, 0.9, found["date"].casefold())
