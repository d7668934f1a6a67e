"""The first stage: from the data folder and our own examples to a bundle."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np

from evenhand.tools.encoder import base
from evenhand.tools.encoder.tokenizer import END, START, Tokenizer
from training import groups
from training.bundle import save_base
from training.examples import FOLDER, load_examples
from training.name_placing import placed_names
from training.name_tagging import NameTagger
from training.noise import noisy
from training.overlap import NearDuplicates, scoring_texts
from training.public import load_public, split_long
from training.rows import Row
from training.sources import SOURCES
from training.tabulate import tabulate

PLACED_NAMES = {"train": {"fr": 16000, "en": 4000}, "dev": {"fr": 400, "en": 100}}
MOST_DEV_ROWS = 400
"""Of a source that sets no threshold's limit."""

_NOISY_COPIES_OF_OWN = 3
_SWAPPED_COPIES_OF_OWN = 4
_NOISY_SHARE_OF_PUBLIC = 0.2


def prepare(data: Path, output: Path, seed: int, examples: Path = FOLDER) -> None:
    """Write `bundle/`, the dev rows and a count of what was used."""
    public = list(load_public(data))
    if not public:
        raise ValueError(f"{data} holds none of the sets that training/sources.toml lists")
    chance, scored = Random(seed), NearDuplicates(scoring_texts(data))
    splits, dropped = _without_scored([*public, *load_examples(examples)], scored)
    tagger = NameTagger([row for row in splits["train"] if SOURCES[row.source].names])
    for split, rows in splits.items():
        rows[:] = [tagger.tagged(row) if SOURCES[row.source].names else row for row in rows]
        real = [row for row in rows if SOURCES[row.source].names]
        made = [placed_names(real, lang, split, count, chance) for lang, count in PLACED_NAMES[split].items()]
        if split == "train":
            made.append(groups.counterfactual_rows())
        rows += [row for row in chain(*made) if row.text not in scored]

    folder, bundle = base.download_base(), output / "bundle"
    bundle.mkdir(parents=True, exist_ok=True)
    tokenize = Tokenizer(folder / base.TOKENIZER_FILE)
    train, _ = tabulate((copy for row in splits["train"] for copy in _variants(row, scored, chance)), tokenize)
    dev, dev_rows = tabulate(_sampled(splits["dev"], chance), tokenize)
    train.save(bundle / "train.npz.xz")
    dev.save(bundle / "dev.npz.xz")
    vocabulary = np.unique(np.concatenate([train.ids, dev.ids, [START, END]])).astype(np.int32)
    save_base(folder / base.WEIGHTS_FILE, vocabulary, bundle)
    (output / "dev.jsonl").write_text("".join(json.dumps(asdict(row)) + "\n" for row in dev_rows), encoding="utf-8")
    counts = {"rows": Counter(row.source for row in splits["train"]), "near_duplicates": dropped}
    (output / "counts.json").write_text(json.dumps(counts, indent=1), encoding="utf-8")
    print(
        f"{len(train.lengths)} rows with variants, {len(train.ids)} tokens, {dropped.total()} near-duplicates dropped"
    )


def _without_scored(rows: list[tuple[str, Row]], scored: NearDuplicates) -> tuple[dict[str, list[Row]], Counter[str]]:
    """Passages by split. A translation goes with its original, and a passage with its record."""
    cut = [(split, row, split_long(row)) for split, row in rows]
    close = {row.origin for _, row, parts in cut if any(text in scored for text in {r.text for r in (row, *parts)})}
    splits: dict[str, list[Row]] = {"train": [], "dev": []}
    for split, row, parts in cut:
        if row.origin not in close:
            splits[split] += parts
    return splits, Counter(row.source for _, row in rows if row.origin in close)


def _variants(row: Row, scored: NearDuplicates, chance: Random) -> Iterator[Row]:
    """The row, which keeps half its weight, and its copies about other groups or with other spelling."""
    own = SOURCES[row.source].role == "own"
    swaps = [groups.swapped(row, chance) for _ in range(_SWAPPED_COPIES_OF_OWN if own else 1)]
    copies = [copy for copy in swaps if copy and copy.text not in scored]
    noises = _NOISY_COPIES_OF_OWN if own else int(chance.random() < _NOISY_SHARE_OF_PUBLIC)
    copies += [noisy(chance.choice([row, *copies]), chance) for _ in range(noises)]
    yield replace(row, share=0.5) if copies else row
    yield from (replace(copy, share=0.5 / len(copies)) for copy in copies)


def _sampled(rows: list[Row], chance: Random) -> Iterator[Row]:
    for name, source in SOURCES.items():
        found = [row for row in rows if row.source == name]
        yield from found if source.role or len(found) <= MOST_DEV_ROWS else chance.sample(found, MOST_DEV_ROWS)
