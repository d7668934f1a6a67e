"""Fits the four heads by logistic regression, and saves them as one file."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from evenhand.features.reading import ReadDocument
from evenhand.features.risk.catalogue import TRAITS
from evenhand.features.risk.cues import Statement
from evenhand.features.risk.heads import CUE, Features, terms
from evenhand.features.risk.profile import STATED_TRAITS
from training.risk.examples import Example

_FEWEST_TEXTS = 3
_INVERSE_PENALTY = {"subdomain": 1.5, "provision": 6.0, "trait": 4.0, "system": 4.0}
# Noise of this length is added to each embedding, so that the heads hold when the encoder's adapter moves it a little.
_DRIFT = 0.2

Read = tuple[Example, ReadDocument, Sequence[Statement]]


def fit_heads(rows: Sequence[Read], path: Path) -> None:
    found = [terms(statements) for _, _, statements in rows]
    features = _features(found, np.mean([read.embedding for _, read, _ in rows], axis=0))
    inputs = _inputs(features, found, [read.embedding for _, read, _ in rows])
    examples = [example for example, _, _ in rows]
    subdomains = [
        (at, code, example.weight * share)
        for at, example in enumerate(examples)
        for code, share in _shares(example.subdomains or ())
    ]
    provisions = [(at, one.provision, one.weight) for at, one in enumerate(examples) if one.provision]
    fitted = [*_exclusive("subdomain", inputs, subdomains), *_exclusive("provision", inputs, provisions)]
    for trait in sorted(set(TRAITS) - STATED_TRAITS):
        labels = [(at, trait in one.traits, 1.0) for at, one in enumerate(examples) if one.traits is not None]
        fitted.append(_binary("trait", trait, inputs, labels))
    systems = [(at, one.system, one.weight) for at, one in enumerate(examples) if one.system is not None]
    fitted.append(_binary("system", "system", inputs, systems))
    weights = np.array([coefficients for _, coefficients, _ in fitted]).T
    arrays = {
        "by_term": weights[: len(features.columns)],
        "by_dimension": weights[len(features.columns) :],
        "bias": np.array([intercept for _, _, intercept in fitted]),
        "rarity": features.rarity,
        "centre": features.centre,
    }
    about = {"encoder": rows[0][1].model_version, "terms": list(features.columns), "outputs": [n for n, _, _ in fitted]}
    stored = {name: np.ascontiguousarray(array, dtype=np.float16) for name, array in arrays.items()}
    draft = path.with_name(f".{path.name}")
    save_file(stored, draft, {"about": json.dumps(about)})
    draft.chmod(0o644)
    draft.replace(path)


def _features(found: Sequence[set[str]], centre: np.ndarray) -> Features:
    counts = Counter(term for own in found for term in own)
    kept = sorted(term for term, count in counts.items() if count >= _FEWEST_TEXTS or term.startswith(CUE))
    rarity = np.log(len(found) / np.array([counts[term] for term in kept])).astype(np.float32)
    return Features({term: at for at, term in enumerate(kept)}, rarity, centre)


def _inputs(features: Features, found: Sequence[set[str]], embeddings: Sequence[np.ndarray]) -> sparse.csr_array:
    words = np.zeros((len(found), len(features.columns)), np.float32)
    for row, own in zip(words, found, strict=True):
        columns, values = features.of_terms(own)
        row[columns] = values
    vectors = np.stack(embeddings)
    vectors = vectors + np.random.default_rng(0).normal(0, _DRIFT / vectors.shape[1] ** 0.5, vectors.shape)
    return sparse.csr_array(np.hstack([words, features.of_embedding(vectors.astype(np.float32))]))


def _shares(codes: Sequence[str]) -> list[tuple[str, float]]:
    weights = 0.75 ** np.arange(len(codes))
    return list(zip(codes, weights / max(weights.sum(), 1), strict=True))


def _fit(head: str, inputs: sparse.csr_array, labels: list[tuple], **options: object) -> LogisticRegression:
    rows, targets, weights = zip(*labels, strict=True)
    model = LogisticRegression(C=_INVERSE_PENALTY[head], max_iter=1000, **options)
    return model.fit(inputs[list(rows)], targets, sample_weight=weights)


def _exclusive(head: str, inputs: sparse.csr_array, labels: list[tuple]) -> list[tuple]:
    model = _fit(head, inputs, labels)
    return [((head, str(n)), c, i) for n, c, i in zip(model.classes_, model.coef_, model.intercept_, strict=True)]


def _binary(head: str, name: str, inputs: sparse.csr_array, labels: list[tuple]) -> tuple:
    share = np.mean([target for _, target, _ in labels])
    # A rare label is weighted halfway to balance: fully balanced, it would be claimed far too often.
    model = _fit(head, inputs, labels, class_weight={False: 1.0, True: float(((1 - share) / share) ** 0.5)})
    return (head, name), model.coef_[0], model.intercept_[0]
