"""The trained heads, in NumPy: hidden states to embedding and probabilities."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from evenhand.tools.encoder.adapters import Adapter, Calibration

Floats = NDArray[np.float32]


class WindowOutput(NamedTuple):
    """An embedding not yet normalised, sentence probabilities, and a row for each inner token."""

    embedding: Floats
    sentence: Floats
    tokens: Floats


class Heads:
    """Mirrors the heads of the training network. With no adapter it only takes the mean."""

    def __init__(self, adapter: Adapter | None) -> None:
        self._weights: dict[str, Floats] = {}
        if adapter:
            with safe_open(adapter.weights, "numpy") as file:
                names = [name for name in list(file.keys()) if name.startswith("heads.")]
                self._weights = {name: file.get_tensor(name).astype(np.float32) for name in names}
            self._calibrate("sentence", adapter.sentence_labels)
            self._calibrate("tokens", adapter.token_labels)

    def __call__(self, padded: Floats, lengths: Sequence[int]) -> list[WindowOutput]:
        """Read a batch of windows' hidden states, their start and end tokens included."""
        states = padded[np.arange(padded.shape[1]) < np.array(lengths)[:, None]]
        edges = [0, *accumulate(lengths)]
        means = np.stack([states[start:end].mean(axis=0) for start, end in pairwise(edges)])
        if self._weights:
            features = np.maximum(self._linear("features", states), 0)
            peaks = np.stack([features[start:end].max(axis=0) for start, end in pairwise(edges)])
            summaries = np.maximum(self._linear("summary", np.hstack([means, peaks])), 0)
            embeddings = self._linear("embedding", means)
            sentences, tokens = (
                _sigmoid(self._linear("sentence", summaries)),
                _sigmoid(self._linear("tokens", features)),
            )
        else:
            embeddings, sentences, tokens = means, means[:, :0], states[:, :0]
        return [
            WindowOutput(embedding, sentence, tokens[start + 1 : end - 1])
            for embedding, sentence, (start, end) in zip(embeddings, sentences, pairwise(edges), strict=True)
        ]

    def _linear(self, head: str, inputs: Floats) -> Floats:
        weight, bias = self._weights[f"heads.{head}.weight"], self._weights[f"heads.{head}.bias"]
        # Row by row: a product of matrices wakes BLAS's threads, which then spin on the encoder's cores.
        outputs: Floats = np.matvec(weight, inputs) + bias
        return outputs

    def _calibrate(self, head: str, labels: Mapping[str, Calibration]) -> None:
        """Fold the calibration into the head's last layer."""
        scale = np.array([label.scale for label in labels.values()], np.float32)
        shift = np.array([label.shift for label in labels.values()], np.float32)
        self._weights[f"heads.{head}.weight"] *= scale[:, None]
        self._weights[f"heads.{head}.bias"] = self._weights[f"heads.{head}.bias"] * scale + shift


def _sigmoid(logits: Floats) -> Floats:
    probabilities: Floats = np.exp(-np.logaddexp(0, -logits))
    return probabilities
