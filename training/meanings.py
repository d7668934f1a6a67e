"""What each public set's flag says about our labels. What it does not say stays unknown."""

from typing import Any

from training import cues
from training.labels import BIAS_TYPES, SENTENCE_LABELS

Record = dict[str, Any]
Labels = dict[str, float]

_UNBIASED = dict.fromkeys((*BIAS_TYPES, "bias", "discrimination"), 0.0)
_HARMLESS = {label: 0.0 for label in SENTENCE_LABELS if label not in ("spam", "profanity")}


def ordinary(record: Record) -> Labels:
    """News and citizens' proposals, presumed fine."""
    return {**_HARMLESS, "spam": 0.0}


def advert(record: Record) -> Labels:
    """Job adverts are presumed fair, but on a forum they might be spam."""
    return dict(_HARMLESS)


def spam(record: Record) -> Labels:
    """The spam sets say nothing about abuse."""
    return {"spam": float(record["flag"])}


def hate(record: Record) -> Labels:
    """Unflagged rows include plain insults, so they say nothing about attacks."""
    labels = {"spam": 0.0} | ({} if cues.may_threaten(record["text"]) else {"threat": 0.0})
    if not record["flag"]:
        return labels | _UNBIASED
    return labels | _biased(record) | {"discrimination": 1.0, "toxicity": 1.0}


def sexism(record: Record) -> Labels:
    """EDOS asks about sexism alone, and tells threats from the rest."""
    labels = hate(record)
    if not record["flag"] and cues.groups_named(record["text"]) - {"gender"}:
        return {"gender": 0.0, "spam": 0.0}
    if record["flag"] and (vector := record["meta"].get("vector")):
        labels["threat"] = float(vector.startswith("1."))
    return labels


def racism(record: Record) -> Labels:
    """FTR also flags tweets that only call somebody a Nazi, and asks about race alone."""
    named = cues.groups_named(record["text"])
    if record["flag"]:
        return hate(record) if named & {"racial", "religion"} else {"toxicity": 0.8}
    return {"racial": 0.0} if named - {"racial", "religion"} else hate(record)


def toxic(record: Record) -> Labels:
    """One label for all abuse: it is an attack, and no discrimination, if no group is named."""
    text = record["text"]
    if not record["flag"]:
        return dict(_HARMLESS)
    labels = {"toxicity": 1.0, "spam": 0.0} | ({} if cues.may_threaten(text) else {"threat": 0.0})
    if not cues.groups_named(text):
        return labels | ({} if record["kind"] == "discrimination" else _UNBIASED | {"attack": 0.9})
    return labels


def discussion(record: Record) -> Labels:
    """Wikipedia's talk pages hold links and requests, and next to no spam."""
    return toxic(record) | {"spam": 0.0}


def toxic_votes(record: Record) -> Labels:
    """Toxic Spans records what kind of abuse its raters saw."""
    labels = toxic(record)
    votes = record["meta"].get("span_type_votes") or {}
    if votes:
        leading = max(votes.values())
        if votes.get("Insult") == leading:
            labels["attack"] = 0.9
        elif "Insult" not in votes:
            labels.pop("attack", None)
        if "Threat" not in votes:
            labels["threat"] = 0.0
    return labels


def hate_or_offence(record: Record) -> Labels:
    """Three classes, where "offensive" may be mere swearing or a slur."""
    if record["kind"] == "discrimination":
        return hate(record) if cues.groups_named(record["text"]) else {"toxicity": 1.0}
    return {"toxicity": 0.8} if record["flag"] else dict(_HARMLESS)


def offence(record: Record) -> Labels:
    """MLMA's kinds and targets are too noisy to use."""
    return {"toxicity": 0.8} if record["flag"] else dict(_HARMLESS)


def stereotype(record: Record) -> Labels:
    """A stereotype is bias, and may or may not amount to discrimination."""
    if not record["flag"]:
        return dict(_UNBIASED)
    about_a_group = set(record["targets"]) - {"other"} or cues.groups_named(record["text"])
    return _biased(record) if about_a_group else {}


def _biased(record: Record) -> Labels:
    types = {"racial" if target == "race" else target for target in record["targets"]}
    named = cues.groups_named(record["text"])
    if not types and len(named) == 1:
        types = named
    if not types:
        return {"bias": 1.0}
    absent = set(BIAS_TYPES) - named - types
    return {"bias": 1.0} | dict.fromkeys(absent, 0.0) | dict.fromkeys(types, 1.0)
