"""Builds the names set: invented people, addresses and look-alike places, in real and written sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from training import lexicon
from training.identities import Identities
from training.labels import NAME_TAGS
from training.rows import Edit, Row, edited

_SLOT = re.compile(r"\{(\w+)\}")
_FEMININE = re.compile(
    r"(?i)rue|place|route|venelle|résidence|cité|salle|médiathèque|piscine|fondation|crèche|station|boul.ng"
)
_CONTRACTIONS = {"de le ": "du ", "à le ": "au "}
_HELD_OUT_EVERY = 8
_LONGEST_HOST = 200


def placed_names(real: Sequence[Row], lang: str, split: str, count: int, chance: Random) -> Iterator[Row]:
    """`count` rows, around the tagged rows of `real`. Train and dev share no carrier phrase."""
    invent = Identities(lang, chance)
    hosts = [row for row in real if row.lang == lang and not row.harmful and len(row.text) <= _LONGEST_HOST]
    naming = [row for row in hosts if row.tags["person"]]
    carriers = {
        kind: [
            phrase
            for number, phrase in enumerate(lexicon.load("carriers")[f"{kind}_{lang}"])
            if (number % _HELD_OUT_EVERY == _HELD_OUT_EVERY - 1) == (split == "dev")
        ]
        for kind in ("openings", "sentences", "closings")
    }

    def written(kind: str) -> Row:
        return fill(chance.choice(carriers[kind]), lang, invent, chance)

    for _ in range(count):
        draw = chance.random()
        if draw < 0.25 and naming:
            parts = [_renamed(chance.choice(naming), invent)]
        elif draw < 0.45 and hosts:
            parts = [written("openings"), chance.choice(hosts), written("closings")]
            parts = chance.choice([parts, parts[:2], parts[1:]])
        else:
            second = [[], [], [written("sentences")], [written("closings")], chance.sample(hosts, min(1, len(hosts)))]
            parts = [written("sentences"), *chance.choice(second)]
        row = _joined(parts, lang)
        lowered = row.text.lower()
        yield replace(row, text=lowered) if chance.random() < 0.15 and len(lowered) == len(row.text) else row


def fill(carrier: str, lang: str, invent: Identities, chance: Random) -> Row:
    """One carrier phrase with its slots filled and tagged."""
    text = ""
    tags: dict[str, list[tuple[int, int]]] = {tag: [] for tag in NAME_TAGS}
    for number, piece in enumerate(_SLOT.split(carrier.replace("¶", "\n"))):
        if number % 2 == 0:
            text += piece
            continue
        value, tag = _value(piece, invent)
        if piece == "titled":
            text += invent.pick(f"titles_{lang}") + " "
        elif lang == "fr" and piece in ("street", "building") and (piece == "building" or chance.random() < 0.8):
            text += "l'" if value[0].lower() in "aeéiuh" else "la " if _FEMININE.match(value) else "le "
            for long, short in _CONTRACTIONS.items():
                text = text.removesuffix(long) + short if text.endswith(long) else text
        elif text.endswith((" de ", " que ")) and value[0] in "AEÉIOU":
            text = text[:-2] + "'"
        if tag:
            tags[tag].append((len(text), len(text) + len(value)))
        text += value
    # An address holds a street and a town, which are places elsewhere.
    return Row(text[0].upper() + text[1:], lang, "placed_names", carrier, {}, tags, {"place_or_org": tags["address"]})


def _value(slot: str, invent: Identities) -> tuple[str, str | None]:
    match slot:
        case "name" | "first" | "last" | "full":
            return getattr(invent, slot)(), "person"
        case "titled":
            return invent.after_title(), "person"
        case "home":
            return invent.home(), "address"
        case "street" | "building" | "town":
            return getattr(invent, slot)(), "place_or_org"
        case "org":
            return invent.pick("organisations"), "place_or_org"
        case "other":
            return invent.pick("other_capitals"), None
        case "tool":
            return invent.pick("tools"), None
        case "eponym":
            return invent.last(), None
        case _:
            return getattr(invent, slot)(), None


def _renamed(row: Row, invent: Identities) -> Row:
    edits: list[Edit] = [(start, end, invent.name()) for start, end in row.tags["person"]]
    return edited(row, edits)


def _joined(parts: list[Row], lang: str) -> Row:
    text = ""
    tags: dict[str, list[tuple[int, int]]] = {tag: [] for tag in NAME_TAGS}
    unsure: dict[str, list[tuple[int, int]]] = {tag: [] for tag in NAME_TAGS}
    for part in parts:
        for tag in NAME_TAGS:
            for joined, own in ((tags, part.tags), (unsure, part.unsure)):
                joined[tag] += [(start + len(text), end + len(text)) for start, end in own.get(tag, [])]
        text += part.text + " "
    return Row(text[:-1], lang, "placed_names", parts[0].origin, {}, tags, unsure)
