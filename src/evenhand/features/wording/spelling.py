"""Misspelt words. An unknown word alone is not a typo: it takes a likely slip from one clearly likeliest word."""

from collections.abc import Iterator, Sequence

import regex

from evenhand.features.wording.draft import Sentence, cased_like
from evenhand.tools.grammar.protocol import Remark
from evenhand.tools.spelling.protocol import Dictionary, Slip, Suggestion

# For each slip: its weight, then the least length of the typed word with the least frequency of the mended one.
# A short word is close to many others, so it needs a very frequent one.
_SLIPS: dict[Slip, tuple[float, tuple[tuple[int, float], ...]]] = {
    "listed": (1, ((2, 0),)),
    "accent": (1, ((3, 5), (4, 0.5), (5, 0))),
    "swap": (1, ((4, 100), (5, 10), (6, 1), (7, 0))),
    "doubling": (1, ((5, 30), (6, 2), (8, 0.3), (9, 0))),
    "sound": (0.2, ((6, 30), (7, 3), (9, 0.5))),
    "omission": (0.1, ((5, 150), (6, 15), (7, 2), (8, 0.5), (10, 0))),
    "insertion": (0.005, ((7, 30), (8, 5), (10, 1))),
}
_CLEARLY_LIKELIER = 5
_FREQUENT = 3
_AUXILIARY = regex.compile(
    r"(?ri)\b(?:ai|as|a|avons|avez|ont|avai[st]|avaient|aura|aurai[st]?|avoir|suis|est|sommes|sont|[ée]tai[st]"
    r"|[ée]taient"
    r"|sera|seront|serait|soit|[ée]t[ée]|[êe]tre)(?: (?:pas|plus|jamais|bien|mal|tr[eè]s|trop|d[ée]j[aà]"
    r"|toujours|\p{L}+ment)){0,2} "
)
_SUBJECT = regex.compile(r"(?ri)\b(?:j'|(?:je|tu|il|elle|on|qui|cela|[çc]a|ne|se|me) |[nsm]')")
_ARTICLE = regex.compile(r"(?ri)\b(?:l'|(?:une?|les?|la|des|du|aux?|ces?|cet|cette|nos|vos|chaque) )")
_PARTICIPLE = regex.compile(r"ée?s?$")
_FINAL_ACCENT = regex.compile(r"és?$")
_STRETCHED = regex.compile(r"([aeiouy])\1\1|(\p{L})\2{3}|(\p{L})\3\3$")
_CONTRACTED = regex.compile(r"'(?:t|ll|ve|re|d)\b|'(?!\p{L})|\(|·|\.\p{Ll}")


def misspellings(sentence: Sentence) -> Iterator[Remark]:
    words, dictionary = sentence.words, sentence.dictionary
    unknown = {at for at, word in enumerate(words) if len(word[0]) > 1 and not dictionary.knows(word[0].lower())}
    typed = {at: words[at][0].lower() for at in unknown if _is_plain_word(sentence, at)}
    options = {at: _plausible(word, dictionary) for at, word in typed.items()}
    foreign = {
        at for at, word in typed.items() if not options[at] and len(word) > 2 and not dictionary.could_exist(word)
    }
    if len(foreign) > 1 and 3 * len(foreign) > len(words):
        return
    for at in sorted(typed):
        word, ranked = words[at], _in_context(sentence, words[at], options[at], bool(foreign & {at - 1, at + 1}))
        if not ranked:
            continue
        best = ranked[0]
        sure = len(ranked) == 1 or _weight(best) >= _CLEARLY_LIKELIER * _weight(ranked[1])
        written = [cased_like(word[0], option.word) for option in ranked[: 1 if sure else 3]]
        if best.slip == "accent":
            explanation = sentence.say("An accent is missing or misplaced.", "Accent manquant ou mal placé.")
        else:
            explanation = sentence.say("This word is misspelt.", "Faute d'orthographe ou de frappe.")
        replacement = written[0] if sure else None
        yield Remark("spelling", *word.span(), explanation, f"spelling.{best.slip}", replacement, ", ".join(written))


def _is_plain_word(sentence: Sentence, at: int) -> bool:
    """Not a name, an acronym, part of a contraction, a word in quotation marks or one stretched for effect."""
    word, text = sentence.words[at], sentence.text
    if _STRETCHED.search(word[0]) or _CONTRACTED.match(text, word.end()):
        return False
    around = text[max(0, word.start() - 2) : word.start()].strip()[-1:] + text[word.end() : word.end() + 2].strip()[:1]
    if around in ('""', "«»", "“”") or (len(word[0]) < 5 and text[word.end() : word.end() + 1] == "'"):
        return False
    if sentence.language == "en" and not word[0].isascii():
        return False
    if word[0].islower():
        return True
    following = sentence.words[at + 1][0] if at + 1 < len(sentence.words) else "A"
    return at == 0 and word[0].istitle() and following.islower()


def _plausible(word: str, dictionary: Dictionary) -> list[Suggestion]:
    suggestions = dictionary.suggest(word)
    if accents := [option for option in suggestions if option.slip in ("listed", "accent")]:
        # Accents that were typed are moved only when they make no word, and only for a frequent one.
        if not word.isascii() and accents[0].slip == "accent":
            doubtful = dictionary.could_exist(word) or accents[0].frequency < _FREQUENT / 10
            accents = [] if doubtful else accents
        suggestions = accents
    elif dictionary.could_exist(word):
        suggestions = [o for o in suggestions if o.slip in ("swap", "doubling") and o.frequency >= _FREQUENT]
    ranked = sorted((option for option in suggestions if _keeps_its_ends(word, option)), key=_weight, reverse=True)
    fits = ranked and any(len(word) >= n and ranked[0].frequency >= least for n, least in _SLIPS[ranked[0].slip][1])
    return ranked if fits else []


def _keeps_its_ends(word: str, option: Suggestion) -> bool:
    """A different first letter or ending makes another word or form more often than it mends a typo."""
    if option.slip == "accent":
        return bool(_PARTICIPLE.search(option.word) or not _PARTICIPLE.search(word))
    if option.slip in ("listed", "swap", "doubling"):
        return True
    same_start = word[0] == option.word[0].replace("é", "e") or word[0] == option.word[0]
    return same_start and word[-1] == option.word[-1]


def _weight(option: Suggestion) -> float:
    return option.frequency * _SLIPS[option.slip][0]


def _in_context(
    sentence: Sentence, word: regex.Match[str], ranked: Sequence[Suggestion], beside_foreign: bool
) -> Sequence[Suggestion]:
    if not ranked or (ranked[0].slip == "listed" and not beside_foreign and word[0].islower()):
        return ranked
    typed, best = word[0].lower(), ranked[0]
    if sentence.language == "en" and not best.word.isascii():
        return []
    other = sentence.speller.dictionary("en" if sentence.language == "fr" else "fr")
    merely_unaccented = best.slip == "listed" or (best.slip == "accent" and best.frequency >= _FREQUENT / 3)
    if other.knows(typed) and (beside_foreign or not merely_unaccented):
        return []
    if beside_foreign and best.slip != "accent" and not (best.slip == "swap" and len(typed) > 7):
        return []
    # The first word of a sentence may be a name.
    safe_slip = best.slip == "accent" or (best.slip in ("swap", "doubling") and len(typed) > 7)
    if word[0].istitle() and best.slip != "listed" and not (safe_slip and best.frequency >= _FREQUENT / 2):
        return []
    return _by_grammar(sentence, word, ranked) if best.slip == "accent" and sentence.language == "fr" else ranked


def _by_grammar(sentence: Sentence, word: regex.Match[str], ranked: Sequence[Suggestion]) -> Sequence[Suggestion]:
    """Chooses between "répare" and "réparé" by the word before. Frequency cannot, so otherwise both are offered."""
    participles = [option for option in ranked if _FINAL_ACCENT.search(option.word)]
    others = [option for option in ranked if option not in participles]
    if not participles:
        return ranked
    if _AUXILIARY.match(sentence.text, 0, word.start()):
        return participles if _weight(participles[0]) * 20 > _weight(ranked[0]) else ranked
    if _SUBJECT.match(sentence.text, 0, word.start()):
        return others
    if not others:
        # The dictionary lacks the present tense of many rarer verbs.
        is_verb = sentence.dictionary.knows(_FINAL_ACCENT.sub("er", participles[0].word))
        return participles if not is_verb or _ARTICLE.match(sentence.text, 0, word.start()) else []
    if _ARTICLE.match(sentence.text, 0, word.start()):
        return ranked
    return [Suggestion(option.word, option.slip, option.frequency**0.4) for option in ranked]
