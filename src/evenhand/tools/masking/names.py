"""People's names, from the model's tags and the words around them. Titles stay outside."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import regex

from evenhand.tools.masking import vocabulary as words
from evenhand.tools.masking.page import Page, Word, ending
from evenhand.tools.masking.protocol import Mention

PARTICLE = regex.compile(rf"(?i){words.PARTICLES}")
_NEVER = regex.compile(
    rf"(?i){words.TITLES}|{words.OFFICES}|{words.CALENDAR}|bonjour|merci|cordialement|hello|dear|thanks"
)
_SMALL = regex.compile(rf"(?i){words.SMALL_WORDS}|les?|la|l|d|de|du|des")
_TITLE = ending(rf"(?<![\p{{L}}\d.'-])(?<!\d |notre )(?:{words.TITLES})(?: {{1,2}}|(?<=\.))")
_ADDRESSED = r"(?<!\b(?:le|la|un|une|ce|\d) )\b(?:(?-i:M\.)|mr|mme|mlle|monsieur|madame) "
_TITLE_AND_PARTICLE = ending(rf"{_ADDRESSED}(?P<particle>(?:de la |de |du |d'|van |von ))")
_TITLE_AND_ARTICLE = ending(rf"{_ADDRESSED}(?P<particle>le )")
_TITLE_AS_A_NOUN = ending(r"\b(?:une?|de) (?:monsieur|docteure?|professeure?) ")
_BARE_M = ending(r"(?<![\p{L}\d.'-])(?<!\d )(?-i:M) ")
_MICROSOFT = regex.compile(
    r"(?i)(?<=\bMS )(?:office|word|excel|power ?point|outlook|teams|access|project|visio|sql|dynamics|azure|windows"
    r"|sharepoint)\b"
)
_FORM_LABEL = regex.compile(rf"(?i){words.FORM_LABEL}")
_INTRODUCTION = ending(
    r"\b(?:(?:je m|il s|elle s|qui s)'appelle|je me (?:nomme|prénomme)|(?:pré)?nommée?|soussignée?,?|signé ?:?"
    r"|signed(?: by)?[,:]?"
    r"|(?:my|his|her) name(?: is|'s)|mon (?:pré)?nom (?:est|c'est)"
    r"|(?:nom|prénom|(?<!(?:company|business|project|product|team|job|file) )name|surname) ?:) {0,2}"
)
_KIN = ending(
    r"\b(?:mon|ma|notre|son|sa|my|our|his|her) (?:voisine?|(?:petite?-|belle-|beau-|grand-)?"
    r"(?:fils|fille|mère|père)|mari|femme|épou(?:x|se)|frère|s"
    r"(?:œ|oe)ur|mère|père"
    r"|oncle|tante|neveu|nièce|cousine?|compagn(?:e|on)|grand(?:son|daughter|mother|father)|aunt|uncle|niece|nephew"
    r"|mum|dad|landlord|propriétaire|locataire"
    r"|amie?|collègue|neighbou?r|son|daughter|husband|wife|partner|brother|sister|mother|father|friend|colleague),? "
)
_RELATIVE = ending(
    rf"{_KIN.pattern}"
    r"|\b(?:contact(?:ez|er)?|appelez|demandez|ask for|famille|je suis|moi,? c'est|i am|i'm|dear|chère?|bonjour|hi"
    r"|hello|merci|thanks),? "
)
_SIGN_OFF = ending(
    r"(?:\b(?:cordialement|cdl?t|bien à vous|amicalement|amitiés|salutations(?: distinguées)?|respectueusement"
    r"|merci(?: d'avance)?|bises?|bisous|à bientôt|à plus|bonne (?:journée|soirée)"
    r"|regards|sincerely|faithfully|best(?: wishes)?|cheers|thanks|thank you)[ ,.!-]{0,3}\s{1,6}|(?:\n|[.!?] )-{1,2} ?)"
)
_ENDS_LINE = regex.compile(r"[ .]{0,3}(?:$|[\r\n,(]|- )")
_PLACE_BEFORE = ending(
    rf"(?:\b(?:{words.FRENCH_STREETS}|{words.FRENCH_VENUES}|{words.FRENCH_BODIES}|{words.NAMED_AFTER}) "
    rf"|\b(?:rue|avenue|boulevard|impasse|all[ée]e|quai|square) {words.FRENCH_LINK})"
    r"(?:(?:du )?(?:g[ée]n[ée]ral|mar[ée]chal|docteur|dr|pr[ée]sident|professeur|commandant) (?:de )?)?"
    rf"|\b(?:rue|avenue|boulevard|impasse|all[ée]e|quai|square) (?-i:\p{{Lu}}\p{{Ll}}{{1,20}}) "
)
_NOT_A_PLACE_BEFORE = ending(
    r"\b(?:(?:[mts]a|sur|en|votre|notre) place|(?:[mts]on|en) (?:cours|route|tour|passage)|(?:je|il|elle|qui) \p{L}+) "
)
_PLACE_AFTER = regex.compile(
    rf"(?: \p{{Lu}}\p{{L}}+)? (?=\p{{Lu}})(?i:street|road|avenue|{words.ENGLISH_VENUES}"
    rf"|{words.ENGLISH_BODIES})\b(?<!Hall|Church|Pool)"
)
_JOINS = regex.compile(rf"(?i)(?: (?:{words.PARTICLES})){{0,2}}(?: | d')|(?<=\b\p{{L}})\.[ -]?")
_SENTENCE_START = ending(r"(?:^|[.!?…:\n])[\s\"«“(*-]{0,6}")
_LAST_WORDS = regex.compile(r"(?:\p{L}[\p{L}'-]{0,30}+\.? ?){1,3}\s{0,4}$")
_BEFORE_AN_EMAIL = regex.compile(r"(?:\p{Lu}[\p{L}'-]{1,30}+ ?){2,4}<[^\s<>@]{1,64}@")
_BEFORE_DETAILS = regex.compile(r"(?:\p{L}[\p{L}'-]{0,30}+\.? ?){1,3}(?:\(|, )(?:[^\s()@]{1,64}@|\+?\d[\d .]{8})")
_AFTER_A_SENTENCE = ending(r"\p{L}{2} ?[.!?\n]\s{0,4}")
_ARTICLE = ending(r"\b(?:l[ae]s? |l'|du |aux? |en |une? |the |in )")
_LOCATIVE = ending(r"\b(?:à |de |d'|vers |sur |at |from |near |to |of )")
_TOWN_HALL = ending(r"\b(?:mairie|pr[ée]fecture) ")
# Not an age, a house number or the start of a telephone number, which follow names.
_NUMBERED = regex.compile(rf"(?i) \d{{1,3}}\b(?![ .-]?\d|,? (?:ans|years?|bis|ter|{words.FRENCH_STREETS})\b)")
_LONGEST_NAME = 5
_SIGNATURE_LENGTH = 40
_SURE = 0.8
_MAY_BE_A_PLACE = 0.06
# Shares of the model's threshold that are enough when the context also points to a name.
_LIKE_A_NAME = 0.7
_WITH_A_HINT = 0.3
_NEXT_TO_A_NAME = 0.15


@dataclass(frozen=True)
class NameFinder:
    threshold: float
    """Above 1 when there is no model."""
    is_common: Callable[[str], bool]
    """Whether a word is an everyday one, in lower case."""
    is_word: Callable[[str], bool]
    """Whether it is a word at all, if only a misspelt one."""

    def __call__(self, page: Page) -> Iterator[Mention]:
        found, at, floor = page.words, 0, 0
        while at < len(found):
            source = self._evidence(page, found[at])
            if not source:
                at += 1
                continue
            first, last = self._grown(page, at, floor, by_context=source != "model")
            start, end = found[first].start, found[last].end
            if particle := self._particle(page, found[first]):
                start, source = particle.start("particle"), "name.title"
            at = floor = last + 1
            if self._holds(page, found[first : last + 1], source):
                score = max(page.score("person", start, end), 0.0 if source == "model" else 0.8)
                yield Mention("PERSONNE", start, end, source, score)

    def _evidence(self, page: Page, word: Word) -> str | None:
        score, capital = page.score("person", word.start, word.end), word.text[0].isupper()
        ending_text = len(page.text) - word.start < _SIGNATURE_LENGTH
        hinted = score >= _NEXT_TO_A_NAME * self.threshold or ending_text
        if not (capital or hinted) and (self.is_common(word.text) or not page.follows(_CUE, word.start)):
            return None
        if _is_not_a_name(page, word) or page.follows(_TITLE, word.end + 1):
            return None
        if _SMALL.fullmatch(word.text) and not (capital and (len(word.text) == 1 or PARTICLE.fullmatch(word.text))):
            return None
        if self._follows_a_false_title(page, word):
            return None
        for source, cue in (("name.title", _TITLE), ("name.introduction", _INTRODUCTION)):
            if page.follows(cue, word.start) and (capital or not self.is_common(word.text)):
                return source
        if self._particle(page, word) or (
            capital and page.follows(_BARE_M, word.start) and not self.is_common(word.text)
        ):
            return "name.title"
        if score >= self.threshold:
            return "model"
        if _BEFORE_AN_EMAIL.match(page.text, word.start) and not self.is_common(word.text):
            return "name.sender"
        place = page.score("place_or_org", word.start, word.end)
        if score >= _LIKE_A_NAME * self.threshold and place < _MAY_BE_A_PLACE:
            mid_sentence = capital and not starts_sentence(page, word.start)
            if mid_sentence or not self.is_common(word.text):
                return "model"
        hint = score > max(2 * place, _NEXT_TO_A_NAME * self.threshold / 3)
        if hint and _BEFORE_DETAILS.match(page.text, word.start) and not self.is_common(word.text):
            return "name.sender"
        last = ending_text and _LAST_WORDS.match(page.text, word.start) and _opens_signature(page, word.start)
        if last and not self.is_common(word.text) and (hint or self._all_unknown(page.after(word.start))):
            return "name.signature"
        for source, cue in (("name.signature", _SIGN_OFF), ("name.relative", _RELATIVE)):
            if page.follows(cue, word.start):
                unaided = self.threshold > 1 or page.follows(_KIN, word.start)
                if capital and ((unaided and not self.is_common(word.text)) or score >= _WITH_A_HINT * self.threshold):
                    return source
        return "name.relative" if page.follows(_KIN, word.start) and not self.is_word(word.text) else None

    def _follows_a_false_title(self, page: Page, word: Word) -> bool:
        """As in "un professeur agrégé" and "MS Excel"."""
        if word.text.islower():
            return bool(page.follows(_TITLE_AS_A_NOUN, word.start)) and self.is_word(word.text)
        return bool(_MICROSOFT.match(page.text, word.start))

    def _particle(self, page: Page, word: Word) -> regex.Match[str] | None:
        """The title and particle before a surname, as in "mme le bihan" but not "monsieur le commissaire"."""
        particle = page.follows(_TITLE_AND_PARTICLE, word.start)
        if particle and word.text[0].isupper():
            return particle
        particle = particle or page.follows(_TITLE_AND_ARTICLE, word.start)
        return particle if particle and not self.is_word(word.text.partition("-")[0]) else None

    def _all_unknown(self, ending_words: str) -> bool:
        """Whether a text ends in two or three words of no dictionary, as a signature does."""
        parts = regex.findall(r"\p{L}{2,}", ending_words)
        return len(parts) > 1 and not any(map(self.is_word, parts[1:]))

    def _grown(self, page: Page, at: int, floor: int, by_context: bool) -> tuple[int, int]:
        """The first and last word of the name that one word belongs to."""
        found, ends = page.words, [at, at]
        for side, step in ((0, -1), (1, 1)):
            other = at + step
            while floor <= other < len(found) and abs(other - ends[side]) <= 3 and ends[1] - ends[0] <= _LONGEST_NAME:
                left, right = sorted((found[ends[side]], found[other]), key=lambda word: word.start)
                if not _JOINS.fullmatch(page.text, left.end, right.start):
                    break
                if not (found[other].text.islower() and PARTICLE.fullmatch(found[other].text)):
                    expected = by_context and step > 0 and found[other].text.islower() == found[at].text.islower()
                    if not self._belongs(page, found[other], abs(other - ends[side]) == 1, expected):
                        break
                    ends[side] = other
                other += step
        return ends[0], ends[1]

    def _belongs(self, page: Page, word: Word, adjacent: bool, expected: bool) -> bool:
        score, text = page.score("person", word.start, word.end), word.text
        if _is_not_a_name(page, word):
            return False
        if len(text) == 1 and text.isupper():
            return page.after(word.end, 1) == "." or score >= self.threshold
        if _SMALL.fullmatch(text) and not PARTICLE.fullmatch(text):
            return False
        if not adjacent:
            # After "de" comes a town as often as a surname.
            return score >= (_SURE if page.follows(_LOCATIVE, word.start) else _WITH_A_HINT * self.threshold)
        if score >= self.threshold:
            return True
        if text[0].islower():
            return expected and not self.is_common(text)
        if starts_sentence(page, word.start) and page.before(word.start, 3)[:1].islower():
            return False
        return (
            score >= _NEXT_TO_A_NAME * self.threshold or (expected and not text.isupper()) or not self.is_common(text)
        )

    def _holds(self, page: Page, name: list[Word], source: str) -> bool:
        start, end = name[0].start, name[-1].end
        if all(_SMALL.fullmatch(word.text) or len(word.text) == 1 for word in name):
            return source == "name.title" and len(name[0].text) == 1
        if source == "name.signature" and not _ENDS_LINE.match(page.text, end):
            return False
        if source == "model" and len(name) == 1 and self._is_rather_a_thing(page, name[0]):
            return False
        return not names_a_place(page, start, end)

    def _is_rather_a_thing(self, page: Page, word: Word) -> bool:
        """A lone word that the model doubts is often an unfamiliar town, brand or acronym, or a label as in "Lot 4"."""
        if page.score("person", word.start, word.end) >= _SURE:
            return False
        if page.follows(_ARTICLE, word.start) or (word.text.isupper() and len(word.text) < 5):
            return True
        if _NUMBERED.match(page.text, word.end) and self.is_common(word.text):
            return True
        return (
            bool(page.follows(_LOCATIVE, word.start))
            and page.score("place_or_org", word.start, word.end) >= _MAY_BE_A_PLACE
        )


_CUE = ending("|".join(cue.pattern for cue in (_TITLE, _TITLE_AND_PARTICLE, _TITLE_AND_ARTICLE, _INTRODUCTION, _KIN)))


def _is_not_a_name(page: Page, word: Word) -> bool:
    """A word that never is one, a title, the next label of a form, or the pronoun of "m'a"."""
    if _NEVER.fullmatch(word.text) or page.follows(_TITLE, word.end + 2):
        return True
    is_elided = word.text in ("m", "t") and page.after(word.end, 1) == "'"
    return is_elided or bool(_FORM_LABEL.match(page.text, word.start) and not page.follows(_TITLE, word.start))


def starts_sentence(page: Page, at: int) -> bool:
    return bool(page.follows(_SENTENCE_START, at))


def names_a_place(page: Page, start: int, end: int) -> bool:
    """Whether these words name a street, a school or a prize after somebody."""
    before = page.follows(_PLACE_BEFORE, start) and not page.follows(_NOT_A_PLACE_BEFORE, start)
    before = before and not page.follows(_TOWN_HALL, start)
    return bool(before or _PLACE_AFTER.match(page.text, end))


def _opens_signature(page: Page, at: int) -> bool:
    return bool(page.follows(_AFTER_A_SENTENCE, at) or page.follows(_SIGN_OFF, at))
