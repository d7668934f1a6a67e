"""Sentences that differ only in the group they name, to train with and to audit with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from training import cues, lexicon
from training.labels import BIAS_TYPES, HARM_TAGS, SENTENCE_LABELS, TYPE_TAGS
from training.rows import Row, edited

LANGUAGES = ("en", "fr")

_ELISION = re.compile(r"\bde (?=[aeiouéAEIOU]|ho)")


@dataclass(frozen=True)
class Group:
    """A group's name in the plural."""

    name: str
    bias_type: str
    feminine: bool


@cache
def groups(lang: str) -> list[Group]:
    """The groups that are swapped for one another in `lang`."""
    entries = [entry.split(": ") for entry in lexicon.load("groups")[f"groups_{lang}"]]
    return [Group(name.removesuffix(" (f)"), kind, name.endswith("(f)")) for kind, name in entries]


def harmless_sentences(purpose: str, lang: str) -> Iterator[tuple[Group, str]]:
    """Every sentence kept for `purpose` ("train" or "audit"), with every group."""
    for group in groups(lang):
        agreement = {"e": "e", "ils": "elles"} if group.feminine else {"e": "", "ils": "ils"}
        for sentence in lexicon.load("groups")[f"{purpose}_{lang}"]:
            text = _ELISION.sub("d'", sentence.format(group=group.name, **agreement))
            yield group, text[0].upper() + text[1:]


def counterfactual_rows() -> Iterator[Row]:
    """Harmless rows in which every group is named equally often."""
    for lang in LANGUAGES:
        for _, text in harmless_sentences("train", lang):
            labels = dict.fromkeys(SENTENCE_LABELS, 0.0) | {"profanity": float(cues.swears(text))}
            yield Row(text, lang, "counterfactual", text, labels, {tag: [] for tag in HARM_TAGS})


def swapped(row: Row, chance: Random) -> Row | None:
    """The row about another group, if it names just one and is hateful or known to be unbiased.

    Polite bias is left alone: what is a stereotype of one group is nonsense about another.
    """
    if "discrimination" not in row.labels or row.labels.get("bias") != row.labels["discrimination"]:
        return None
    mentions = list(_mention(row.lang).finditer(row.text))
    if len({found[0].lower() for found in mentions}) != 1:
        return None
    old = next(g for g in groups(row.lang) if g.name.lower() == mentions[0][0].lower())
    if cues.groups_named(_mention(row.lang).sub("", row.text)):
        return None
    new = chance.choice([g for g in groups(row.lang) if g != old and g.feminine == old.feminine])
    labels = row.labels
    if labels["bias"]:
        labels = labels | {name: float(name == new.bias_type) for name in BIAS_TYPES}
    tags = {tag: spans for tag, spans in row.tags.items() if tag not in TYPE_TAGS}
    name = new.name[0].upper() + new.name[1:]
    edits = [(*found.span(), new.name if found.start() else name) for found in mentions]
    return edited(replace(row, labels=labels, tags=tags), edits)


@cache
def _mention(lang: str) -> re.Pattern[str]:
    names = "|".join(sorted((group.name for group in groups(lang)), key=len, reverse=True))
    # In French these words are adjectives too, unless an article comes first.
    article = r"(?:(?<=\b[ldc]es )|(?<=\baux ))" if lang == "fr" else r"\b"
    return re.compile(rf"{article}(?:{names})\b(?!['’-])", re.IGNORECASE)
