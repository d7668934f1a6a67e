"""Grammar, typography and clarity rules, which are data: `en.toml` and `fr.toml`."""

import hashlib
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import regex

from evenhand.features.wording.draft import Sentence, cased_like
from evenhand.features.wording.inflection import FORMS
from evenhand.tools.grammar.protocol import Remark, RemarkType
from evenhand.tools.language.protocol import LANGUAGES

# Not the name of a group, as in (?P<x>.
_LIST = regex.compile(r"<([a-z_]+)>(?<!\(\?P?<[a-z_]+>)")


@dataclass(frozen=True)
class Rule:
    """The pattern's group `x` holds the words at fault. `to`, `swap` or `form` mends them, or there is `advice`."""

    id: str
    type: RemarkType
    pattern: regex.Pattern[str]
    why: str
    examples: list[str]
    """`wrong > right`, or for advice a sentence that gets it."""
    spares: list[str]
    """Correct sentences that come close."""
    to: str | None = None
    """A template over the pattern's groups."""
    swap: dict[str, str] | None = None
    form: str | None = None
    """The name of an inflection, which the dictionary must confirm."""
    advice: str | None = None

    def mended(self, found: regex.Match[str], sentence: Sentence) -> str | None:
        if self.swap:
            return self.swap.get(found["x"].lower())
        if self.form:
            return FORMS[self.form](found, sentence.dictionary)
        return None if self.to is None else found.expand(self.to)


def _source(language: str) -> str:
    return files(__package__).joinpath(f"{language}.toml").read_text("utf-8")


@cache
def rules_version() -> str:
    return hashlib.sha256("".join(map(_source, LANGUAGES)).encode()).hexdigest()[:12]


@cache
def rules(language: str) -> list[Rule]:
    data = tomllib.loads(_source(language))

    def compiled(pattern: str) -> regex.Pattern[str]:
        while _LIST.search(pattern):
            pattern = _LIST.sub(lambda name: f"(?:{data['lists'][name[1]]})", pattern)
        return regex.compile(pattern.replace("\n", ""), regex.IGNORECASE)

    return [
        Rule(**{"spares": [], **rule, "id": f"{language}.{name}", "pattern": compiled(rule["pattern"])})
        for name, rule in data["rules"].items()
    ]


def broken_rules(sentence: Sentence) -> Iterator[Remark]:
    for rule in rules(sentence.language):
        for found in rule.pattern.finditer(sentence.text):
            if rule.advice:
                yield Remark(rule.type, *found.span("x"), rule.why, rule.id, None, rule.advice)
            elif (mended := rule.mended(found, sentence)) is not None:
                mended = cased_like(found["x"], mended) if rule.type != "typography" else mended
                if mended != found["x"]:
                    yield Remark(rule.type, *found.span("x"), rule.why, rule.id, mended, mended)
