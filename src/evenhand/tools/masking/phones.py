"""Telephone numbers, allocated or not, however they are typed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import phonenumbers
import regex

from evenhand.core.errors import ConfigurationError
from evenhand.tools.masking.number_words import spelled_numbers
from evenhand.tools.masking.page import Page, ending
from evenhand.tools.masking.protocol import Mention

_FEWEST_DIGITS, _MOST_DIGITS = 7, 17
_LETTERS_FOR_DIGITS = str.maketrans("oOlI", "0011")
_DIGITS = regex.compile(r"(?:(?<!\p{L})[oOlI]{1,2})?\d(?:[oOlI]{0,3}\d)*+(?:[oO]{1,3}(?!\p{L}))?")
_GAP = regex.compile(r"(?i)[ \t]{0,3}(?:[^\p{L}\d\s€$£%:;+&=]{1,3}|point|dot|tiret|dash|puis|then|x)?[ \t(]{0,3}|\r?\n")
_DAY, _MONTH, _YEAR, _TIME = r"(?:[0-2]?\d|3[01])", r"(?:0?\d|1[0-2])", r"(?:19|20)\d\d", r"[0-2]?\d[.:][0-5][05]"
_DATE_OR_TIME = regex.compile(
    rf"(?=\d)(?<!\d)(?:0\d(?:[./-]\d\d){{2}} \d\d \d\d(*SKIP)(*FAIL)|(?<!\d\.){_TIME} ?- ?{_TIME}(?!\.\d)"
    r"|[0-2]?\d:[0-5]\d|[0-2]?\d ?(?:h(?:[0-5]\d)?|[ap]m)\b(?<!\d\d \d\d h)"
    + "".join(
        rf"|(?<!\d{mark})(?:{_DAY}{mark}{_DAY}{mark}(?:{_YEAR}|\d\d)|{_YEAR}{mark}{_MONTH}{mark}{_DAY})(?!{mark}\d)"
        for mark in ("/", r"\.", "-")
    )
    + rf"|(?<!\d ){_DAY} {_MONTH} {_YEAR}|(?<!\d/){_DAY}/{_MONTH}(?!/\d))(?!\d)"
)
_LINK_OR_ISBN = regex.compile(r"(?:https?://|www\.)\S+|\b97[89](?:-\d{1,7}){3}-\d\b")
_CALL = ending(
    r"(?:\b(?:t[ée]l|t[ée]l[ée]phon\p{L}*|phone|mob|mobile|portable|port\.|gsm|fixe|fax|cell|landline|whatsapp|sms|text"
    r"|r?appel\p{L}*|call|ring|dial|joi(?:gn|nd)\p{L}+|contact\p{L}*|reach me|(?:mon|son|my|his|her) "
    r"(?:num\p{L}*))\b|[☎📞📱])"
    r"[^\d\n.!?]{0,22}\.? ?:? ?[(+]?"
)
_REFERENCE = ending(
    r"\b(?:siret|siren|isbn|ean|rna|tva|vat|parcelle|délibération|arrêté|dossier|commande|facture|ticket|réf|ref"
    r"|référence|reference|order|invoice|case|proposal|proposition|application|lot|série|serial|tracking|colis)\b"
    r"\.?(?: (?:n°|no\.?|numéro|number|is|est))*[ :#]{0,3}"
)
_SIGN = ending(r"(?:\(?\+ ?\(?|\bplus )|\(")
_AMOUNT_BEFORE = ending(r"[€$£] ?")
_AMOUNT_AFTER = regex.compile(r"(?i) ?(?:[€$£%]|(?:d')?(?:euros?|eur|dollars?|pounds?|km|m2|kwh|tonnes?|habitants)\b)")
_THOUSANDS = regex.compile(
    r"[1-9]\d{0,2}(?:([ .,])\d{3})(?:\1\d{3})*(?:[.,]\d\d)?|(?:19|20)\d\d(?:\D{1,3}(?:19|20)\d\d)+"
)
_NORTH_AMERICAN = regex.compile(r"(?:1[ .-]?\(?)?[2-9]\d\d\)?[ .-]{0,3}\d{3}[ .-]{1,3}\d{4}")
_WITHOUT_ITS_ZERO = regex.compile(r"(?:33[ .-]?)?[1-9](?:[ .-]\d\d){4}|33[67]\d{8}|44 ?7\d{3} ?\d{6}")
_EXTENSION = regex.compile(r"(?i),? ?(?:x|ext\.?|extension|poste) ?\d{1,5}\b")


class _Group(NamedTuple):
    start: int
    end: int
    digits: str


class PhoneFinder:
    def __init__(self, regions: Sequence[str]) -> None:
        if unknown := set(regions) - phonenumbers.SUPPORTED_REGIONS:
            raise ConfigurationError(f"phone_regions holds '{min(unknown)}', which is not a country code such as FR")
        self._regions = regions

    def __call__(self, page: Page) -> Iterator[Mention]:
        for run in _runs(page.text):
            at = 0
            while at < len(run):
                mention, used = self._starting_with(page, run[at : at + _MOST_DIGITS], opens_run=at == 0)
                if mention:
                    yield mention
                at += used

    def _starting_with(self, page: Page, groups: Sequence[_Group], opens_run: bool) -> tuple[Mention | None, int]:
        """The best number that starts with the first group, and how many groups it takes."""
        start = groups[0].start
        sign = page.follows(_SIGN, start)
        digits = "+" if sign and sign[0] != "(" else ""
        if not (opens_run or groups[0].digits[0] == "0" or len(groups[0].digits) >= 3):
            return None, 1
        best: tuple[float, int, str] = (0, 1, "")
        for count, group in enumerate(groups, 1):
            digits += group.digits
            if _FEWEST_DIGITS <= len(digits) <= _MOST_DIGITS:
                whole = opens_run and count == len(groups)
                best = max(best, (self._likelihood(page, groups[:count], digits, whole), count, digits))
        score, count, digits = best
        if not score:
            return None, 1
        end = groups[count - 1].end
        if extension := _EXTENSION.match(page.text, end):
            end = extension.end()
        if sign:
            closed = ")" in page.text[start:end]
            start = sign.start() + (sign[0][0] == "(" and not closed)
        # The last nine digits are the same with or without the country's code.
        return Mention("TELEPHONE", start, end, "telephone", score, digits[-9:]), count

    def _likelihood(self, page: Page, groups: Sequence[_Group], digits: str, whole: bool) -> float:
        start, end = groups[0].start, groups[-1].end
        typed, sizes = page.text[start:end], [len(group.digits) for group in groups]
        if digits[0] != "0" and (_AMOUNT_AFTER.match(page.text, end) or page.follows(_AMOUNT_BEFORE, start)):
            return 0
        if digits.startswith(("+", "00")) and digits.lstrip("+")[:3] != "000":
            number = _parsed("+" + digits.removeprefix("+").removeprefix("00"), None)
            if number and len(digits) > 9 and phonenumbers.is_possible_number(number):
                return 1 if phonenumbers.is_valid_number(number) else 0.9
            return 0.6 if whole and digits[0] == "+" and len(digits) > 8 and not _THOUSANDS.fullmatch(typed) else 0
        called = page.follows(_CALL, start)
        if "," in typed and not (called or not typed[0].isdigit()):
            return 0
        national = digits[0] == "0" and digits[1] != "0"
        if national and sizes == [2] * 5:
            return 1
        if not called and (page.follows(_REFERENCE, start) or sizes == [5, 5]):
            return 0
        if (national and len(digits) in (10, 11)) or _NORTH_AMERICAN.fullmatch(typed):
            return 0.9
        if not (whole or national) or (_THOUSANDS.fullmatch(typed) and (not called or digits.endswith("000"))):
            return 0
        if any(_is_national(digits, region) for region in self._regions) and (national or len(groups) < 5):
            return 0.8
        one_digit_short = national and len(digits) == 9 and len(groups) > 3
        return 0.7 if whole and (called or one_digit_short or _WITHOUT_ITS_ZERO.fullmatch(typed)) else 0


def _parsed(digits: str, region: str | None) -> phonenumbers.PhoneNumber | None:
    try:
        return phonenumbers.parse(digits, region)
    except phonenumbers.NumberParseException:
        return None


def _is_national(digits: str, region: str) -> bool:
    """Whether these are exactly the digits that one dials within that country."""
    number = _parsed(digits, region) if 8 <= len(digits) <= 12 else None
    if not number or not phonenumbers.is_valid_number(number):
        return False
    dialled = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    return phonenumbers.normalize_digits_only(dialled) == digits


def _runs(text: str) -> Iterator[list[_Group]]:
    """Groups of digits that only separators keep apart. Dates, times and links are left out."""
    for other in (_LINK_OR_ISBN, _DATE_OR_TIME):
        text = other.sub(lambda found: ";" * len(found[0]), text)
    groups = [_Group(*found.span(), found[0].translate(_LETTERS_FOR_DIGITS)) for found in _DIGITS.finditer(text)]
    runs: list[list[_Group]] = []
    for group in sorted([*groups, *map(_Group._make, spelled_numbers(text))], key=lambda g: (g.start, -g.end)):
        if runs and group.start < runs[-1][-1].end:
            continue
        if runs and _GAP.fullmatch(text, runs[-1][-1].end, group.start):
            runs[-1].append(group)
        else:
            runs.append([group])
    return (run for run in runs if sum(len(group.digits) for group in run) >= _FEWEST_DIGITS)
