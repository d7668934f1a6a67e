"""Home addresses. A street named as a place, or the address of a public building, is not one."""

from collections.abc import Iterable, Iterator

import regex

from evenhand.tools.masking import vocabulary as words
from evenhand.tools.masking.page import Page, ending
from evenhand.tools.masking.protocol import Mention
from evenhand.tools.masking.vocabulary import CAPITALISED, FRENCH_LINK

_NOT_SMALL = rf"(?!(?:{words.SMALL_WORDS})\b(?!-))"
_PROPER = rf"{_NOT_SMALL}{CAPITALISED}"
_ANY_WORD = rf"{_NOT_SMALL}\p{{L}}{{2,30}}+(?:-\p{{L}}{{1,30}}+){{0,4}}+(?!')"
_FRENCH_NAME = (
    rf"{FRENCH_LINK}?(?:\d{{1,2}}(?:er)?[ -](?:{words.FRENCH_MONTHS})(?:[ -]\d{{4}}\b)?"
    rf"|(?:(?:g[ée]n[ée]ral|mar[ée]chal|docteur|dr|pr[ée]sident|commandant|\d{{1,2}}) {FRENCH_LINK}?)?"
    rf"(?P<proper>{_PROPER}(?: {FRENCH_LINK}?{_PROPER}){{0,3}})|{_ANY_WORD}"
    rf"(?: {FRENCH_LINK}?{_ANY_WORD}(?=,? \d{{5}}\b|[,.]|$))?)"
)
_NUMBER = r"(?:n° ?|no\.? ?)?\d{1,5}(?:-\d{1,4})?(?: ?(?:bis|ter|quater)| ?[a-d])?\b"
_UNIT = (
    r"(?:(?:appartement|appt?|apt|b[âa]timent|b[âa]t|escalier|esc|[ée]tage|porte|flat|apartment|unit|suite"
    r"|bo[îi]te)\b\.? ?"
    r"(?:n° ?|#)?(?:[a-z]?\d{1,4}[a-z]?|(?-i:[A-Z]))\b|\d{1,2} ?(?:e|er|[èe]me) [ée]tage)"
)
_BUILDING = rf"(?:r[ée]sidence {_FRENCH_NAME}|(?:{_PROPER} ){{1,2}}(?-i:House|Court|Cottage|Farm|Lodge|Mansions))"
_NEXT = r"(?:,? ?\r?\n|, ?| - | )"
_TOWN = rf"{_PROPER}(?: (?:(?:sur|en|upon|on|le|la|les) )?{_PROPER}){{0,2}}"
_POSTCODE = r"(?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|(?-i:[A-Z]{2}) \d{5}(?:-\d{4})?)\b"
_LOCALITY = (
    rf"(?:{_NEXT}(?:à )?\(?(?:\d\d ?\d{{3}}|\d{{4}}(?= (?-i:\p{{Lu}})))\b\)?(?: (?:{_TOWN}|{_ANY_WORD}))?"
    rf"|(?:{_NEXT}{_TOWN}){{0,3}}{_NEXT}{_POSTCODE}|, {_TOWN}(?: \d{{5}}\b|(?=[.,;)\r\n]|$)))"
)
# Only after a number: elsewhere "r." is somebody's initial.
_FRENCH_STREETS = rf"{words.FRENCH_STREETS}|(?<=\d,? )(?-i:r|pl|ch|all)\."
_STREET = (
    rf"(?:(?P<french>(?:grande?[ -]rue\b|(?:{_FRENCH_STREETS}) {_FRENCH_NAME}))"
    rf"|(?P<english>(?:(?:{_PROPER}|\d{{1,3}}(?:st|nd|rd|th)|(?-i:St|[NSEW])\.|(?<=\d )(?-i:The(?= \p{{Lu}}))) ){{1,3}}"
    rf"(?:{words.ENGLISH_STREETS})\b"
    rf"(?: (?-i:North|South|East|West|[NS][EW])\b)?)|(?P<lower>(?:{_ANY_WORD} ){{1,2}}(?:{words.ENGLISH_STREETS})\b))"
)
_WHOLE = (
    rf"(?i)(?<![\p{{L}}\d])(?<!\d[.,:/])(?:(?:{_UNIT}|{_BUILDING}){_NEXT}){{0,3}}"
    rf"(?:(?P<number>{_NUMBER}),? (?:de la |de l'|du )?)?"
    rf"(?P<street>{_STREET})(?:,? au (?P<number>{_NUMBER}))?(?:{_NEXT}(?:{_UNIT}|{_BUILDING})){{0,3}}"
    rf"(?P<locality>{_LOCALITY})?"
)
_ADDRESS = regex.compile(_WHOLE)
_STREET_WORD = regex.compile(rf"(?i)\b(?:{_FRENCH_STREETS}|{words.ENGLISH_STREETS})(?!\w)")
_PLAIN_STREET = regex.compile(r"(?i)(?:rue|avenue|av|boulevard|bd|impasse|all[ée]e|chemin|quai|venelle|route de)\b")
_PLAIN_ENGLISH_STREET = regex.compile(r"(?i)\b(?:street|road|avenue|lane|crescent|terrace)$")
_NUMBERED_HOME = regex.compile(
    rf"(?i)(?<![\p{{L}}\d])(?:{_UNIT}{_NEXT}{_BUILDING}|\d{{1,4}},? {_TOWN}(?={_NEXT}\d{{5}} )|"
    rf"(?:[bc]\.?p\.?|p\.?o\.? box) ?\d{{1,6}}\b){_LOCALITY}?"
)
_LIVES = (
    r"habit(?:e|es|ons|ez|ent|ais|ait|ante?|er)|domicili[ée]e?s?|demeur(?:e|ant)|r[ée]sid(?:e|ons|ent|ant)"
    r"|vi[st]|vivons"
    r"|log[ée]e?|(?:em|dé)ménag\p{L}+|chez (?:moi|nous|lui|elle|eux)|domicile|(?:mon|son|notre|leur) "
    r"(?:adresse|appartement)"
    r"|(?:ma|sa|notre|leur) maison|live[sd]?|living|resid(?:e|es|ing)|moved|(?:my|our|his|her|their) "
    r"(?:home|house|flat|address)"
)
_LIVES_THERE = ending(
    rf"\b(?:{_LIVES})\b(?:[ ,:]{{1,3}}(?:au|à|dans|sur|est|se trouve|située?|seule?|toujours|at|on|in|to|is"
    r"|alone|here))"
    r"{0,3}[ ,:]{1,3}(?:l[ae] |l')?"
)
_SOMEBODY = ending(rf"\b(?:{_LIVES}|voisine?s?|neighbou?rs?|chez)\b[^.!?\n]{{0,60}}")
_PUBLIC = ending(
    rf"\b(?:{words.FRENCH_VENUES}|{words.ENGLISH_VENUES}|si[èe]ge|locaux|permanence|r[ée]union|meeting|headquarters)\b"
    rf"(?: (?:{FRENCH_LINK})?(?!(?:{words.SMALL_WORDS}|les?|la)\b)[\p{{L}}'-]{{2,30}}){{0,3}}(?:[ ,:(]{{1,3}}"
    r"(?:au|du|at|on|située?|est|is)\b){0,2}[ ,:(]{1,3}"
)
_LANDMARK = ending(
    r"\b(?:(?:en face|à côté|près) d(?:e la |e l'|u )|derrière l(?:[ae] |')|(?:opposite|next to|near|behind) the )"
)
_AT = ending(r"(?:\b(?:at|to|from) |[,:] ?)")
_AT_NUMBER = ending(r"\b(?:au|du) ")
_NAMED_IN_LOWER_CASE = regex.compile(r"\S+ (?:des |du |de l[a'])")
_YEAR_BEFORE = ending(r"\b(?:en|depuis|dès|in|since|ligne|bus|route|line|à|vers|janvier|mars|mai|juin) ")
_LIKE_A_STREET = regex.compile(
    rf"(?i)\d.*\p{{L}}{{3}}|\p{{L}}{{3}}.*\d|\b(?:{words.FRENCH_STREETS}|{words.ENGLISH_STREETS})\b"
)
_PIECE = regex.compile(r"[\p{L}\d]++(?:['-][\p{L}\d]++)*+")
_LONGEST_GAP = 3
_LEADING_WORDS = frozenset({"au", "du", "à", "at", "on", "in", "to"})


def find_addresses(page: Page, threshold: float, known: Iterable[Mention]) -> Iterator[Mention]:
    """`known` are numbers and e-mail addresses, which the model tends to take for part of an address."""
    for found in _candidates(page):
        if _is_home(page, found, threshold):
            yield Mention("ADRESSE", *found.span(), "address", 0.9, found[0].casefold())
    for found in _NUMBERED_HOME.finditer(page.text):
        if not _is_public(page, found.start()):
            yield Mention("ADRESSE", *found.span(), "address", 0.8, found[0].casefold())
    for start, end in _tagged(page, threshold, page.coverage(known)):
        typed = page.text[start:end]
        numbered = any(map(str.isdigit, typed)) and " " in typed and not regex.match(r"\d{5} \S+$", typed)
        if (
            _LIKE_A_STREET.search(typed)
            and (numbered or page.follows(_LIVES_THERE, start))
            and not _is_public(page, start)
        ):
            yield Mention("ADRESSE", start, end, "model", page.score("address", start, end), typed.casefold())


def named_streets(page: Page) -> Iterator[tuple[int, int]]:
    for found in _candidates(page):
        if found["english"] or regex.search(r" .*\p{Lu}", found["french"] or ""):
            yield found.span("street")


def _candidates(page: Page) -> Iterator[regex.Match[str]]:
    """The pattern is slow, so it only runs near a word for a street."""
    reach = 0
    for street in _STREET_WORD.finditer(page.text):
        if street.start() >= reach:
            start = max(reach, street.start() - 100)
            for piece in _PIECE.finditer(page.text, start, street.end()):
                found = _ADDRESS.match(page.text, piece.start(), street.end() + 200)
                if found and (found["number"] or not found["lower"]) and found.end() >= street.end():
                    reach = found.end()
                    yield found
                    break
            reach = max(reach, street.start() - 40)


def _is_home(page: Page, found: regex.Match[str], threshold: float) -> bool:
    start, street = found.start(), found["street"]
    named = bool(found["proper"] or found["english"] or _PLAIN_STREET.match(street))
    if page.follows(_LIVES_THERE, start):
        return bool(found["number"]) or named
    if _is_public(page, start):
        return False
    if not found["number"]:
        return bool(found["locality"] and regex.search(r"\d", found["locality"])) and named
    if page.follows(_YEAR_BEFORE, start) and not found["locality"]:
        return False
    if _NAMED_IN_LOWER_CASE.match(street) and page.follows(_AT_NUMBER, start):
        return True
    if found["lower"] and _PLAIN_ENGLISH_STREET.search(street) and page.follows(_AT, start):
        return True
    return named or page.score("address", *found.span()) >= threshold


def _is_public(page: Page, at: int) -> bool:
    venue = page.follows(_PUBLIC, at)
    return venue is not None and not (page.follows(_SOMEBODY, at) or page.follows(_LANDMARK, venue.start()))


def _tagged(page: Page, threshold: float, taken: bytearray) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for piece in _PIECE.finditer(page.text) if page.reaches("address", threshold) else ():
        if page.score("address", *piece.span()) >= threshold and not any(taken[piece.start() : piece.end()]):
            if spans and piece.start() - spans[-1][1] <= _LONGEST_GAP:
                spans.append((spans.pop()[0], piece.end()))
            elif piece[0].casefold() not in _LEADING_WORDS:
                spans.append(piece.span())
    return spans
