"""The dev rows, with the model's raw logits for them."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from evenhand.features.evidence import discounted
from evenhand.tools.encoder.protocol import Encoder
from training.bundle import LOGIT_STEPS, Table
from training.labels import SENTENCE_LABELS, TOKEN_LABELS
from training.metrics import Flags, Floats
from training.rows import Row
from training.sources import SOURCES
from training.tabulate import token_bits

_TRUSTED_DOUBT = 0.3
_NOTHING = 1e-7


@dataclass(frozen=True)
class Dev:
    """`sentence` has a line for each row and `tokens` one for each token, with a column for each label."""

    rows: list[Row]
    sentence: Floats
    tokens: Floats
    token_row: NDArray[np.int64]
    tagged: NDArray[np.uint16]
    known: NDArray[np.uint16]

    @classmethod
    def from_fit(cls, prepared: Path, output: Path) -> Self:
        """As the training network read them, in floating point."""
        table, logits = Table.load(prepared / "bundle" / "dev.npz.xz"), np.load(output / "dev_logits.npz")
        if logits["tokens"].shape[1] != len(table.ids):
            raise ValueError(f"{output} was not fitted on {prepared}")
        token_row = np.repeat(np.arange(len(table.lengths)), table.lengths)
        sentence, tokens = logits["sentence"].astype(float), logits["tokens"].T / LOGIT_STEPS
        return cls(_rows(prepared), sentence, tokens, token_row, table.tagged, table.known)

    @classmethod
    def from_encoder(cls, prepared: Path, encoder: Encoder) -> Self:
        """As the product reads them. The encoder must not be calibrated yet."""
        rows = _rows(prepared)
        readings = encoder.read([row.text for row in rows])
        sentence = np.array([[reading.scores[label] for label in SENTENCE_LABELS] for reading in readings])
        tokens = np.concatenate([np.array([r.token_scores[label] for label in TOKEN_LABELS]).T for r in readings])
        token_row = np.repeat(np.arange(len(rows)), [len(reading.token_spans) for reading in readings])
        bits = [token_bits(row, reading.token_spans.tolist()) for row, reading in zip(rows, readings, strict=True)]
        tagged, known = (np.array([bit for pair in bits for bit in pair[side]], np.uint16) for side in (0, 1))
        return cls(rows, _logit(sentence), _logit(tokens), token_row, tagged, known)

    @cached_property
    def source(self) -> NDArray[np.str_]:
        return np.array([row.source for row in self.rows])

    @cached_property
    def role(self) -> NDArray[np.str_]:
        return np.array([SOURCES[row.source].role for row in self.rows])

    @cached_property
    def trusted(self) -> Flags:
        """Rows of sources whose labels are good enough to calibrate on."""
        return np.array([SOURCES[row.source].doubt <= _TRUSTED_DOUBT for row in self.rows])

    def sentences(self, label: str) -> tuple[Floats, Flags, Flags]:
        """Logits, truth, and whether the truth is known, for every row."""
        given = np.array([row.labels.get(label, np.nan) for row in self.rows])
        return self.sentence[:, SENTENCE_LABELS.index(label)], given >= 0.5, ~np.isnan(given)

    def words(self, label: str) -> tuple[Floats, Flags, Flags]:
        """The same for every token."""
        at = TOKEN_LABELS.index(label)
        return self.tokens[:, at], (self.tagged >> at) & 1 == 1, (self.known >> at) & 1 == 1

    def by_record(self, scores: Floats, chosen: Flags) -> Floats:
        """The highest score of each record among the chosen rows, as the product would discount it for length."""
        _, record = np.unique(
            [row.origin for row, keep in zip(self.rows, chosen, strict=True) if keep], return_inverse=True
        )
        highest = np.zeros(len(set(record.tolist())))
        np.maximum.at(highest, record, scores[chosen])
        return np.array([discounted(*pair) for pair in zip(highest, np.bincount(record), strict=True)])


def _rows(prepared: Path) -> list[Row]:
    with (prepared / "dev.jsonl").open(encoding="utf-8") as lines:
        return [Row(**json.loads(line)) for line in lines]


def _logit(scores: NDArray[np.floating]) -> Floats:
    scores = scores.astype(float).clip(_NOTHING, 1 - _NOTHING)
    return np.log(scores / (1 - scores))
