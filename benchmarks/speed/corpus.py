"""The texts that are timed: real proposals and adverts from a data folder, or else the project's own examples."""

import gzip
import json
import random
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from evenhand import Document
from training.examples import load_examples

PROPOSALS, ADVERTS = "civic/proposals_*.jsonl.gz", "abuse/neg_jobs_*.jsonl.gz"


def load_corpus(data: Path | None, count: int) -> tuple[list[Document], str]:
    """At most `count` documents, proposals and adverts in turn, and a line that says what they are."""
    if data:
        kinds, origin = [_published(data, pattern) for pattern in (PROPOSALS, ADVERTS)], "real proposals and adverts"
    else:
        kinds, origin = [_own(kind) for kind in ("civic", "bias")], "the project's own examples, as no DATA was given"
    for documents in kinds:
        random.Random(0).shuffle(documents)
    mixed = list(islice(_unrepeated(filter(None, chain(*zip_longest(*kinds)))), count))
    length = sum(len(document.title + document.text) for document in mixed) / len(mixed)
    return mixed, f"{len(mixed):,} texts of {length:.0f} characters on average: {origin}"


def sample(documents: list[Document], one_in: int) -> list[Document]:
    """A share of the documents, with the same spread of lengths."""
    chosen = set(sorted(documents, key=lambda document: len(document.whole))[one_in // 2 :: one_in])
    return [document for document in documents if document in chosen]


def _unrepeated(documents: Iterable[Document]) -> Iterator[Document]:
    """The engine encodes a repeated title or text once, which the baselines do not."""
    seen: set[str] = set()
    for document in documents:
        if seen.isdisjoint(parts := {document.title, document.text} - {""}):
            seen |= parts
            yield document


def _published(data: Path, pattern: str) -> list[Document]:
    documents = []
    for path in sorted(data.glob(pattern)):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            rows = [row for row in map(json.loads, lines) if row["split"] == "train"]
        documents += [Document(row.get("body") or row.get("text") or "", row.get("title") or "") for row in rows]
    if not documents:
        raise SystemExit(f"{data} has no train rows in {pattern}")
    return [document for document in documents if document.whole.strip()]


def _own(kind: str) -> list[Document]:
    return [Document(row.text) for _, row in load_examples() if row.source == f"own_{kind}"]
