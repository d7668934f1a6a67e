"""Reads the `train` and `dev` rows of the public sets."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from training import cues, meanings, second_labels
from training.labels import HARM_TAGS, NAME_TAGS
from training.meanings import Record
from training.rows import Row, edited, passages, read_records
from training.sources import SOURCES

_ENTITY_TAGS = {
    "PERSON": "person",
    "ADDRESS": "address",
    "LOC": "place_or_org",
    "ORG": "place_or_org",
    "GROUP": "place_or_org",
}
# Marks of one set's preparation, from which a model could tell the set and so guess the label.
_ARTEFACT = re.compile(r"(?:\brt )?@(?:user|url)\b ?|\bLINK\b|\[(?:URL|USER)\] ?|<user> ?", re.I)
_SPLIT_CONTRACTION = re.compile(r"(?<=\w) ' (?=\w)")
_HANDLE = re.compile(r"@ ?\w+")


def load_public(data: Path) -> Iterator[tuple[str, Row]]:
    """Each whole row with its split, from the sets that the data folder has."""
    for name, source in SOURCES.items():
        for path in sorted(data.glob(f"{source.file}.jsonl*")) if source.file else []:
            for record in read_records(path):
                if record["split"] in ("train", "dev"):
                    yield from ((record["split"], row) for row in rows_of(name, record))


def rows_of(name: str, record: Record) -> list[Row]:
    """The rows in one record of the source `name`: a proposal's title is a row of its own."""
    if name.startswith("names_"):
        return [_entities(name, record)]
    if name.startswith("proposals_"):
        texts = [text for text in (record["title"], record["body"]) if text.strip()]
        return [row for text in texts for row in _flagged(name, {**record, "text": text})]
    return _flagged(name, record)


def split_long(row: Row) -> list[Row]:
    """Passages, where each one's labels can be known; a harm with no spans is left whole."""
    if not row.harmful:
        return passages(row)
    if not row.tags.get("abuse"):
        return [row]
    # The rest of an abusive comment is the best negative there is for its style, if not a sure one.
    mild = {label: min(value, 0.1) for label, value in row.labels.items() if label != "profanity"}
    return [part if part.tags["abuse"] else replace(part, labels=mild) for part in passages(row)]


def _flagged(name: str, record: Record) -> list[Row]:
    meta = record.get("meta", {})
    meaning = SOURCES[name].meaning or SOURCES[meta["source"]].meaning
    labels = getattr(meanings, meaning)(record)
    if (second := second_labels.by_record().get(record["id"])) is not None:
        name, labels = second_labels.SOURCE, dict(second)
    if not labels:
        return []
    text = record["text"]
    if cues.swears(text) or not record.get("flag"):
        labels["profanity"] = float(cues.swears(text))
    tags: dict[str, list[tuple[int, int]]] = {}
    if meaning in ("ordinary", "advert", "discussion") and not record.get("flag"):
        tags = {tag: [] for tag in HARM_TAGS if tag != "spam" or "spam" in labels}
    elif name in ("toxic_spans", "hatexplain") and record["spans"]:
        tags["abuse"] = [(start, end) for start, end in record["spans"]]
        if "bias" in labels:
            tags["bias"] = tags["abuse"] if labels["bias"] else []
    row = Row(text, record["lang"], name, meta.get("source_id", record["id"]), labels, tags)
    edits = [(*found.span(), "") for found in _ARTEFACT.finditer(text) if found[0] != "link"]
    row = edited(row, edits + [(*found.span(), "'") for found in _SPLIT_CONTRACTION.finditer(text)])
    return [row] if row.text.strip() else []


def _entities(name: str, record: Record) -> Row:
    text = record["text"]
    tags: dict[str, list[tuple[int, int]]] = {tag: [] for tag in NAME_TAGS}
    for start, end, entity in record["spans"]:
        if entity in _ENTITY_TAGS:
            tags[_ENTITY_TAGS[entity]].append((start, end))
    handles = [found.span() for found in _HANDLE.finditer(text)]
    # Presidio labels an address now whole, now as a street, a town and a postcode.
    after_address = [(start, len(text)) for start, _ in tags["address"][:1]]
    unsure = {"person": handles, "address": after_address, "place_or_org": handles + after_address}
    return Row(text, record["lang"], name, record["id"], {}, tags, unsure)
