"""Bank accounts, cards, official numbers and number plates. A mistyped one is as revealing as a valid one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from ipaddress import ip_address

import regex
from stdnum import luhn, numdb
from stdnum.fr import nir

from evenhand.tools.masking.page import Page
from evenhand.tools.masking.protocol import EntityType, Mention

_IBAN = regex.compile(r"(?i)(?<![\p{L}\d])(?=([a-z]{2}) ?\d\d(?:[ .\n-]{0,2}([a-z\d])){11,31})")
_IBAN_OF_ANY_LENGTH = regex.compile(r"[A-Z]{2}\d\d(?: ?[A-Z]{4})?(?:[ -]?\d{4}){3,7}(?: ?\d{1,3})?\b")
_NUMBER = r"(?:n°|no\.?|num[ée]ro|number|num|id|#)"
_PLATE = r"plaque|immatricul[ée]\p{L}*|immatriculation|(?:number|licen[cs]e) plate"
_PAPERS = (
    r"passe?port|permis de conduire|driv(?:ing|er'?s) licen[cs]e|carte (?:nationale )?d'identité|cni|titre de séjour"
    r"|carte vitale|sécu(?:rité sociale)?|social security|ssn|nir|national insurance|nhs|matricule|identifiant"
    r"|(?:credit|debit|bank|id) card|carte (?:bancaire|bleue|de crédit)|cb|cvv|cryptogramme|registre national|avs"
    r"|mot de passe|password|digicode|code (?:d'entrée|de la porte|du portail|de l'immeuble)|(?:door|gate) code"
    rf"|{_PLATE}"
)
_HOLDERS = (
    r"allocataire|caf|fiscale?|client|adhérente?|abonnée?|assurée?|étudiante?|permis|carte|patient|ss|customer|member"
    r"|membership|student|employee|tax(?:payer)?|licen[cs]e|card|ni|policy|badge|registration"
    r"|dossier caf|carte de (?:bus|transport|déch[eè]t+erie)"
)
_IS = r"(?:[ :=,(]{1,4}(?:is|est|c'est|le|was)\b){0,2}(?:[ :=,(#]{1,4}|(?<=[°#]))"
_CODE = (
    r"(?-i:(?:[A-Z]{1,5}[ -])?\p{L}{0,12}\d[\p{L}\d]{0,30}+(?:[ ./-](?:[A-Z]{0,4}\d[A-Z\d]{0,20}|[A-Z]{1,3})\b){0,8})"
)
_YEAR_OR_AMOUNT = regex.compile(r"(?:19|20)\d\d(?:[-/]\d{2,4})?|\d{1,3}(?: 000)+|\d\d?[./-]\d\d?[./-]\d{2,4}")


def _compact(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def _is_card(typed: str) -> bool:
    return bool(luhn.is_valid(_compact(typed)))


def _is_not_years(typed: str) -> bool:
    return not all(group.startswith(("19", "20")) for group in regex.findall(r"\d+", typed))


def _is_social_security(typed: str) -> bool:
    return not typed.isalnum() or len(typed) == 15 or bool(nir.is_valid(typed))


def _is_code(typed: str) -> bool:
    return len(_compact(typed)) >= 4 and not _YEAR_OR_AMOUNT.fullmatch(typed)


def _is_ip_address(typed: str) -> bool:
    try:
        ip_address(typed)
    except ValueError:
        return False
    return len(typed) > 8


@dataclass(frozen=True)
class _Shape:
    id: str
    pattern: str
    check: Callable[[str], bool] = bool
    type: EntityType = "IDENTIFIANT"


_SHAPES = (
    _Shape("rib", r"\d{5} \d{5} [A-Z\d]{11} \d\d", type="IBAN"),
    _Shape(
        "bank_account",
        rf"(?i:(?:sort code|account {_NUMBER}|bank account|{_NUMBER} de compte|compte {_NUMBER}|rib|iban"
        rf"|account(?= \d{{8}}\b)){_IS}\K{_CODE})",
        lambda typed: len(_compact(typed)) >= 6,
        "IBAN",
    ),
    _Shape(
        "social_security.fr",
        r"(?<!\d[ .-])[1278]([ .-]?)\d\d\1[01]\d\1(?:\d\d|2[ABab])(?:[ .-]?\d{3}){2}(?:[ ./-]{0,3}\d\d)?",
        _is_social_security,
    ),
    _Shape("card", r"[2-6]\d{3}([ .-])\d{4}\1\d{4}\1\d{4}", _is_not_years),
    _Shape("card", r"[2-6]\d{14,18}|4\d{12}|3\d{3}[ -]\d{6}[ -]\d{4,5}", _is_card),
    _Shape("social_security.us", r"(?<!-)\d{3}-\d\d-\d{4}(?!-)"),
    _Shape("national_insurance.gb", r"[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|[a-z]{2}\d{6}[a-d]"),
    _Shape("national_register.be", r"\d\d\.\d\d\.\d\d-\d{3}\.\d\d"),
    _Shape("social_security.ch", r"756\.\d{4}\.\d{4}\.\d\d"),
    _Shape(
        "plate.fr",
        r"(?i:[a-z]{2}(-?)\d{3}\1[a-z]{2})(?<!(?i:km|kg|cm|mm|ml))|[A-HJ-NP-TV-Z]{2} \d{3} (?!KM)[A-HJ-NP-TV-Z]{2}",
    ),
    _Shape(
        "plate.fr.old", r"(?<!\d )\d{3,4} (?!EUR|KM|TTC|HT|ET|DE|AU|OU|EN|AND|TO|RD|RN|BP)[A-Z]{2,3} (?:\d\d|2[AB])"
    ),
    _Shape("plate.fr", rf"(?i:(?:{_PLATE}){_IS}\K(?!de|du|en)[a-z]{{2}} \d{{3}} (?![kcm][mg])[a-z]{{2}})"),
    _Shape("plate.gb", r"[A-HK-PR-Y][A-HJ-Y](?:[0-2]\d|[5-7]\d) ?[A-HJ-PR-Z]{3}"),
    _Shape("plate.be", r"[12]-[A-Z]{3}-\d{3}"),
    _Shape(
        "ip_address",
        r"(?<!\.|[Vv]ersion )(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{1,4}(?::[\da-f]{0,4}){3,7})(?!\.\d)",
        _is_ip_address,
    ),
    _Shape(
        "labelled",
        rf"(?i:(?:(?:{_PAPERS})(?: {_NUMBER})?|(?:{_HOLDERS}) (?:{_NUMBER}|reference)"
        rf"|(?:{_NUMBER}|référence) (?:de |d')?(?:{_HOLDERS})(?: caf)?){_IS}\K{_CODE})",
        _is_code,
    ),
)
_COMPILED = [(shape, regex.compile(rf"(?<![\p{{L}}\d])(?:{shape.pattern})(?![\p{{L}}\d])")) for shape in _SHAPES]
_DIGIT = regex.compile(r"\d")


def find_identifiers(page: Page) -> Iterator[Mention]:
    if not _DIGIT.search(page.text):
        return
    yield from _ibans(page.text)
    for shape, pattern in _COMPILED:
        for found in pattern.finditer(page.text):
            if shape.check(found[0]):
                yield Mention(shape.type, *found.span(), shape.id, 0.9, _compact(found[0]))


def _ibans(text: str) -> Iterator[Mention]:
    """The country fixes the length, so a word that follows is never drawn in."""
    for found in _IBAN.finditer(text):
        layout = numdb.get("iban").info(found[1].upper())[0][1].get("bban", "")
        length = sum(map(int, regex.findall(r"\d+", layout)))
        ends, characters = found.ends(2), found.captures(2)[:length]
        exact = 0 < length <= len(ends) and not text[ends[length - 1] : ends[length - 1] + 1].isalnum()
        if (
            exact
            and sum(map(str.isalpha, characters)) <= length // 3
            and not text[ends[length - 1] - 2 : ends[length - 1]].islower()
        ):
            end = ends[length - 1]
        elif length and (mistyped := _IBAN_OF_ANY_LENGTH.match(text, found.start())):
            end = mistyped.end()
        else:
            continue
        yield Mention("IBAN", found.start(), end, "iban", identity=_compact(text[found.start() : end]))
