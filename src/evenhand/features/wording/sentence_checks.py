"""Checks on a sentence as a whole, in either language."""

from collections.abc import Iterator

import regex

from evenhand.features.wording.draft import Sentence
from evenhand.tools.grammar.protocol import Remark

_LONG_SENTENCE_WORDS = 50
_SHOUTED = regex.compile(r"\b\p{Lu}{2,30}+(?:[ ,']{1,2}\p{Lu}{1,30}+\b){4,}")
_MANY_MARKS = regex.compile(r"[?!]{3,}")
_AFTER_A_FULL_STOP = regex.compile(r"(?:^|(?<![\p{L}.])(?P<word>\p{Ll}{4,})\. {1,2})$")
_STRAIGHT_QUOTES = regex.compile(r'(?<![^ (\'])(")(?=\p{L})[^"]{1,300}(?<! )(")(?![\p{L}\d])')


def first_capital(sentence: Sentence) -> Iterator[Remark]:
    """Only in a full sentence: a fragment, a list item or what follows an abbreviation keeps its lower case."""
    if len(sentence.words) < 3 or not regex.search(r"(?<!\.)[.!?]$", sentence.text):
        return
    word, stop = sentence.words[0], _AFTER_A_FULL_STOP.search(sentence.before)
    if not stop or (stop["word"] and not sentence.dictionary.knows(stop["word"])):
        return
    if word.start() == 0 and word[0].islower() and sentence.text[word.end()] in " ,'-":
        why = sentence.say("A sentence starts with a capital.", "Une phrase commence par une majuscule.")
        yield Remark("typography", *word.span(), why, "typography.capital", word[0].capitalize(), word[0].capitalize())


def guillemets(sentence: Sentence) -> Iterator[Remark]:
    if sentence.language == "fr" and "«" not in sentence.text and sentence.text.count('"') % 2 == 0:
        why = "En français, on cite entre guillemets « »."
        for found in _STRAIGHT_QUOTES.finditer(sentence.text):
            for group, mark in ((1, "«\u00a0"), (2, "\u00a0»")):
                yield Remark("typography", *found.span(group), why, "typography.guillemets", mark, mark)


def clarity(sentence: Sentence) -> Iterator[Remark]:
    say = sentence.say
    if len(sentence.text.split()) > _LONG_SENTENCE_WORDS:
        why = say("This sentence is long and hard to follow.", "Cette phrase est longue et difficile à suivre.")
        advice = say("Split it into shorter ones.", "Coupez-la en phrases plus courtes.")
        yield Remark("clarity", 0, len(sentence.text), why, "clarity.long_sentence", None, advice)
    for found in _SHOUTED.finditer(sentence.text):
        why = say(
            "Capitals are hard to read and look like shouting.", "Les majuscules se lisent mal et semblent crier."
        )
        advice = say("Write this in lower case.", "Écrivez ce passage en minuscules.")
        yield Remark("clarity", *found.span(), why, "clarity.capitals", None, advice)
    for found in _MANY_MARKS.finditer(sentence.text):
        why = say("Repeated marks distract from the point.", "La ponctuation répétée détourne du propos.")
        yield Remark("clarity", *found.span(), why, "clarity.marks", None, say("Keep one.", "Gardez un seul signe."))
