"""A sentence as the checks see it: with what they must leave alone blotted out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import regex

from evenhand.core.document import FieldName
from evenhand.features.reading import ReadDocument
from evenhand.tools.spelling.protocol import Dictionary, Speller

BLOT = "\ufffc"

_UNTOUCHABLE = regex.compile(
    r"(?:\b[a-z]{2,8}://|\bwww\.)[^\s<>\"]*[^\s<>\".,;:!?)]|```[^`]{0,5000}```|`[^`\n]{1,200}`"
    r"|</?\w[^<>\n]{0,300}>|&#?\w{2,8};"
    r"|\[[A-Z]+_\d+\]|\{[^{}\n]{1,80}\}|(?<![^\s(])[:;]-?[()DPp/](?!\w)"
    # E-mail addresses, tags, paths, file and domain names, and words with marks or invisible characters inside.
    r"|(?<![^\s(«\"])(?=\S{0,80}?(?:[@#_\\=*]\w|\w\.[a-z]{2,4}\b(?<!\.(?:et|le|la|les|il|je|on|the|and|it|we))"
    r"|/\w+/|^/\w"
    r"|\p{L}[\p{M}\p{Cf}]))\S{0,200}[^\s.,;:!?)»\"]"
)
_WORD = regex.compile(r"(?<![\p{L}\d])\p{L}++(?!\d)")


@dataclass(frozen=True)
class Sentence:
    field: FieldName
    start: int
    text: str
    """As long as the original, with straight apostrophes."""
    before: str
    """The end of what comes before it."""
    language: str
    speller: Speller

    @cached_property
    def dictionary(self) -> Dictionary:
        return self.speller.dictionary(self.language)

    @cached_property
    def words(self) -> list[regex.Match[str]]:
        return list(_WORD.finditer(self.text))

    def say(self, english: str, french: str) -> str:
        return french if self.language == "fr" else english


def blotted(text: str) -> str:
    return _UNTOUCHABLE.sub(lambda found: BLOT * len(found[0]), text).replace("’", "'")


def sentences(read: ReadDocument, texts: dict[FieldName, str], speller: Speller) -> Iterator[Sentence]:
    for excerpt, languages in read.sentences:
        text, start = texts[excerpt.field], excerpt.start
        language = languages[0] if len(languages) == 1 else read.language
        yield Sentence(
            excerpt.field, start, text[start : excerpt.end], text[max(0, start - 30) : start], language, speller
        )


def cased_like(typed: str, replacement: str) -> str:
    if len(typed) > 1 and typed.isupper():
        return replacement.upper()
    return replacement[:1].upper() + replacement[1:] if typed[:1].isupper() else replacement
