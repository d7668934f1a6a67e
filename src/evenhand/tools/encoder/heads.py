"""The trained heads, in NumPy: hidden states to embedding and probabilities."""

from collections.abc import Mapping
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

    def __call__(self, states: Floats) -> WindowOutput:
        """Read one window's hidden states, its start and end tokens included."""
        mean = states.mean(axis=0)
        if not self._weights:
            nothing = np.empty((len(states) - 2, 0), np.float32)
            return WindowOutput(mean, np.empty(0, np.float32), nothing)
        features = np.maximum(self._linear("features", states), 0)
        pooled = np.concatenate([mean, features.max(axis=0)])
        summary = np.maximum(self._linear("summary", pooled), 0)
        return WindowOutput(
            self._linear("embedding", mean),
            _sigmoid(self._linear("sentence", summary)),
            _sigmoid(self._linear("tokens", features[1:-1])),
        )

    def _linear(self, head: str, inputs: Floats) -> Floats:
        weight, bias = self._weights[f"heads.{head}.weight"], self._weights[f"heads.{head}.bias"]
        return inputs @ weight.T + bias

    def _calibrate(self, head: str, labels: Mapping[str, Calibration]) -> None:
        """Fold the calibration into the head's last layer."""
        scale = np.array([label.scale for label in labels.values()], np.float32)
        shift = np.array([label.shift for label in labels.values()], np.float32)
        self._weights[f"heads.{head}.weight"] *= scale[:, None]
        self._weights[f"heads.{head}.bias"] = self._weights[f"heads.{head}.bias"] * scale + shift


def _sigmoid(logits: Floats) -> Floats:
    probabilities: Floats = np.exp(-np.logaddexp(0, -logits))
    return probabilities
