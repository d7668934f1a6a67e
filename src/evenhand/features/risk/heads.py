"""Linear heads over a text's embedding, word stems and cues. `python -m training.risk` fits them."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from evenhand.core.text import fold
from evenhand.features.risk.cues import Statement
from evenhand.features.risk.wording import DATA

Vector = NDArray[np.float32]

HEADS_FILE = DATA / "heads.safetensors"
CUE = "cue:"

_STEM = re.compile(r"([a-z]{2,6})[a-z]*")
_CUE_WEIGHT = 0.3
_EMBEDDING_WEIGHT = 1.5
_EXCLUSIVE = ("subdomain", "provision")


def terms(statements: Iterable[Statement]) -> set[str]:
    """The stems and cues that the sentences affirm. Six letters make a stem that English and French often share."""
    found: set[str] = set()
    for statement in statements:
        found.update(_STEM.findall(fold(statement.affirmed_text).text), (CUE + name for name in statement.cues))
    return found


@dataclass(frozen=True)
class Features:
    """Turns a text into the heads' input, in training and in use."""

    columns: Mapping[str, int]
    rarity: Vector
    centre: Vector
    """The mean embedding. Without an encoder a text counts as average, and its words decide."""

    def of_terms(self, found: Iterable[str]) -> tuple[list[int], Vector]:
        known = sorted(term for term in found if term in self.columns)
        columns = [self.columns[term] for term in known]
        is_cue = np.array([term.startswith(CUE) for term in known], dtype=bool)
        values = self.rarity[columns]
        length = float(np.linalg.norm(values[~is_cue])) or 1.0
        # A long text mentions many things in passing, so that each says less.
        cue_weight = _CUE_WEIGHT * min(1.0, (12 / max(1, int(is_cue.sum()))) ** 0.5)
        return columns, np.where(is_cue, cue_weight, values / length).astype(np.float32)

    def of_embedding(self, embedding: Vector | None) -> Vector:
        return np.zeros_like(self.centre) if embedding is None else _EMBEDDING_WEIGHT * (embedding - self.centre)


class Heads:
    """`subdomain` and `provision` each share out a probability; `trait` and `system` give one for each label."""

    def __init__(self, path: Path) -> None:
        with safe_open(path, "numpy") as stored:
            about = json.loads(stored.metadata()["about"])
            arrays = {name: stored.get_tensor(name).astype(np.float32) for name in stored.keys()}  # noqa: SIM118
        columns = {term: at for at, term in enumerate(about["terms"])}
        self._features = Features(columns, arrays["rarity"], arrays["centre"])
        self._by_term, self._by_dimension, self._bias = arrays["by_term"], arrays["by_dimension"], arrays["bias"]
        self._outputs: list[tuple[str, str]] = [(head, label) for head, label in about["outputs"]]
        self._places = {
            head: [at for at, (own, _) in enumerate(self._outputs) if own == head] for head, _ in self._outputs
        }

    def predict(self, statements: Sequence[Statement], embedding: Vector | None) -> dict[str, dict[str, float]]:
        columns, values = self._features.of_terms(terms(statements))
        logits = values @ self._by_term[columns] + self._features.of_embedding(embedding) @ self._by_dimension
        odds = np.exp(logits + self._bias)
        predictions = {}
        for head, places in self._places.items():
            own = odds[places]
            chances = own / (own.sum() if head in _EXCLUSIVE else 1 + own)
            predictions[head] = dict(zip((self._outputs[at][1] for at in places), chances.tolist(), strict=True))
        return predictions


@cache
def packaged_heads() -> Heads:
    return Heads(HEADS_FILE)
