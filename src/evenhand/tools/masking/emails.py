"""E-mail addresses, plain or disguised, and accounts on social networks."""

from collections.abc import Iterator

import regex

from evenhand.tools.masking.page import Page, ending
from evenhand.tools.masking.protocol import Mention

_PROVIDERS = (
    "g ?mail|googlemail|hotmail|outlook|yahoo|ymail|icloud|wanadoo|laposte|protonmail|proton|gmx|aol|msn|btinternet"
    "|bbox|sfr|neuf|orange|free|live"
)
_ENDINGS = "com|fr|org|net|eu|be|ch|ca|uk|ie|io|info|bzh|edu|gov|de|es|it|lu|nl|us|au|nz|me|co|biz|pro|example|test"
_OPEN, _CLOSE = r" ?[\[({<*_-] ?", r" ?[\])}>*_-] ?"
_AT_WORD = "at|arr?obase?|arr?obaze|chez"
_SPELLED_DOT = rf"{_OPEN}(?:dot|point|pt|\.){_CLOSE}| (?:dot|point|pt) "
_JOINT = rf"{_SPELLED_DOT}| \. | (?:tiret(?: du bas| bas)?|underscore|dash|hyphen) "
_CHUNK = r"[\p{L}\d]{1,64}+"

_PLAIN = regex.compile(
    r"(?<![\w%+])(?:[oO]')?(?!qu')\w(?:[\w%+-]|\.(?!\.)|(?<=\w\w|\.[oOdD])'){0,63}+"
    r"@{1,2}(?:[\p{L}\d][\p{L}\d-]{0,62}+\.){1,8}(?:\p{Ll}{2,24}+|\p{Lu}{2,24}+|(?<!\.\p{Ll}{2,3}\.)\p{L}{2,24}+)"
)
_AT = regex.compile(
    rf"(?i)(?P<sure>{_OPEN}(?:{_AT_WORD}|@|a|à){_CLOSE}| arr?oba[sz]e? |@)|(?P<likely> ?@ ?|(?-i: AT ))| (?:at|chez) "
)
_LOCAL_PART = ending(rf"(?<![\p{{L}}\d]){_CHUNK}(?:(?:[._+-]|{_JOINT}){_CHUNK}){{0,5}}")
_DOMAIN = regex.compile(
    rf"(?i) ?(?:(?:{_CHUNK}(?:-|{_JOINT}|\.)){{0,4}}{_CHUNK}(?:{_SPELLED_DOT}| ?\. ?|,)(?:{_ENDINGS})\b(?![/'])"
    rf"|(?P<bare>(?:{_PROVIDERS})\b(?: (?:com|fr|net)\b)?))"
)
_PROVIDER = regex.compile(rf"(?i) ?(?:{_PROVIDERS})\b")
_ONLY_MAIL = regex.compile(r"(?i) ?(?:g ?mail|hotmail|wanadoo|protonmail|ymail)\b")
_SPELLED = regex.compile(rf"(?i){_SPELLED_DOT}")
_LIKE_A_LOGIN = regex.compile(rf"(?i)\p{{L}}(?:[._\d]|{_JOINT})")
_NOT_A_LOGIN = regex.compile(
    r"(?i)us|me|it|them|him|her|is|are|look|online|available|found|more|here|site|website|page|details|form|work|works"
    r"|\p{L}+(?:ing|ed)|suis|est|abonnée?|cliente?|compte|travaille|adresse|address|e?-?mail|account|www\..*"
)
_WRITE_TO = ending(r"\b(?:e?-?mail|courriel|mél|write|écri\p{L}+|contact\p{L}*|reach|joindre|adresse)\b[^.!?\n]{0,25}")

_NETWORKS = r"insta(?:gram)?|snap(?:chat)?|telegram|tiktok|twitter|discord|skype|facebook|pseudo|username|handle"
_ACCOUNT = regex.compile(
    r"(?<![\w@/.])@[\p{L}_]\w{1,30}+(?:[.-]\w{1,30}+){0,3}(?:@\w+(?:\.\w+)+)?"
    r"|(?i:\b(?:https?://)?(?:\w{1,3}\.)?(?:linkedin\.com/in|(?:facebook|instagram|twitter|x|tiktok)\.com|t\.me|wa\.me)"
    r"/(?!groups/|events/|pages/|hashtag/)[\w@%?=-]{2,80}+(?:\.[\w?=]{1,40}+){0,4})"
    rf"|(?i:\b(?:{_NETWORKS})(?: ?[:=] ?| (?:is|c'est|est) | ))\K\p{{L}}{{2,30}}+"
    r"(?:[._#]?\d{1,6}+|[._]\p{L}{1,30}+){1,4}\b"
)
_BODY = regex.compile(
    r"(?i)mairie|ville|council|pr[eé]fe|region|metropole|officiel|official|sncf|ratp|gouv|police|asso"
)


def find_emails(page: Page) -> Iterator[Mention]:
    if "@" in page.text:
        for found in _PLAIN.finditer(page.text):
            yield Mention("EMAIL", *found.span(), "email", identity=found[0].casefold())
    for at in _AT.finditer(page.text):
        domain = _DOMAIN.match(page.text, at.end())
        local = domain and page.follows(_LOCAL_PART, at.start())
        if domain and local and _is_address(page, local, at, domain):
            yield Mention("EMAIL", local.start(), domain.end(), "email.disguised", 0.9)


def _is_address(page: Page, local: regex.Match[str], at: regex.Match[str], domain: regex.Match[str]) -> bool:
    if at["sure"]:
        return True
    login = bool(_LIKE_A_LOGIN.search(local[0]))
    if _NOT_A_LOGIN.fullmatch(local[0]) or local[0].isdigit():
        return False
    if domain["bare"]:
        return login or bool(_ONLY_MAIL.match(domain[0]))
    if at[0].endswith(" @") and not _PROVIDER.match(domain[0]):
        return login
    return bool(
        at["likely"]
        or login
        or _PROVIDER.match(domain[0])
        or _SPELLED.search(domain[0])
        or (local[0].islower() and page.follows(_WRITE_TO, local.start()))
    )


def find_accounts(page: Page) -> Iterator[Mention]:
    for found in _ACCOUNT.finditer(page.text):
        if not _BODY.search(found[0]):
            yield Mention("IDENTIFIANT", *found.span(), "account", 0.8, found[0].casefold())
