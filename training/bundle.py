"""What the prepare stage hands to the fit stage: arrays only, small enough to send to a GPU machine."""

import io
import lzma
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

BASE_FILE = "base.npz"
WORDS = "embeddings.word_embeddings.weight"
LOGIT_STEPS = 8
"""The fit returns its token logits as whole eighths, which compress well."""


@dataclass(frozen=True)
class Table:
    """Tokenised rows. Token arrays run on from row to row, with no start or end tokens."""

    lengths: NDArray[np.uint8]
    labels: NDArray[np.float16]
    """A column for each sentence label; NaN where it is unknown."""
    source: NDArray[np.str_]
    lang: NDArray[np.str_]
    share: NDArray[np.float16]
    ids: NDArray[np.int32]
    tagged: NDArray[np.uint16]
    """A bit for each token label that is true."""
    known: NDArray[np.uint16]
    """A bit for each token label that is known."""

    def save(self, path: Path) -> None:
        """Write the arrays, compressed."""
        packed = io.BytesIO()
        np.savez(packed, **{field.name: getattr(self, field.name) for field in fields(self)})
        path.write_bytes(lzma.compress(packed.getvalue(), preset=1))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        return cls(**np.load(io.BytesIO(lzma.decompress(path.read_bytes()))))


def save_base(weights_file: Path, vocabulary: NDArray[np.int32], folder: Path) -> None:
    """Write the base in int8, with the embeddings of `vocabulary` alone."""
    weights = load_file(weights_file)
    weights[WORDS] = weights[WORDS][vocabulary]
    stored = {"vocabulary": vocabulary}
    for name, value in weights.items():
        if name == WORDS or (name.startswith("encoder.") and value.ndim == 2):
            stored[f"scale.{name}"] = np.abs(value).max(axis=1, keepdims=True) / 127
            stored[name] = np.rint(value / stored[f"scale.{name}"]).astype(np.int8)
        elif not name.startswith("pooler."):
            stored[name] = value
    np.savez_compressed(folder / BASE_FILE, allow_pickle=False, **stored)


def load_base(folder: Path) -> tuple[dict[str, NDArray[np.float32]], NDArray[np.int32]]:
    """The base's weights as floats, and the sorted ids that its embeddings stand for."""
    stored = dict(np.load(folder / BASE_FILE))
    vocabulary = stored.pop("vocabulary")
    names = [name for name in stored if not name.startswith("scale.")]
    return {name: (stored[name] * stored.get(f"scale.{name}", 1)).astype(np.float32) for name in names}, vocabulary
