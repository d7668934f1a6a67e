"""Merges an adapter into the base and writes an int8 CTranslate2 model.

Run as a program (BASE TARGET [ADAPTER_WEIGHTS]), so that its 1.4 GB go back to the system.
"""

import hashlib
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors.numpy import load_file

from evenhand.tools.encoder import base
from evenhand.tools.int8 import save_in_int8

Weights = dict[str, NDArray[np.float32]]


def merge(weights: Weights, adapter: Weights) -> None:
    """Add the adapter's low-rank products (`up.`, `down.`) and plain offsets (`delta.`)."""
    for key, value in adapter.items():
        kind, _, name = key.partition(".")
        if kind == "up":
            down = adapter[f"down.{name}"]
            weights[name] = weights[name] + value.astype(np.float32) @ down.astype(np.float32)
        elif kind == "delta":
            weights[name] = weights[name] + value.astype(np.float32)


def specification(weights: Weights) -> Any:
    """The BERT encoder that `weights` describe, in CTranslate2's terms."""

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))

    encoder = transformer_spec.TransformerEncoderSpec(
        base.LAYERS,
        base.ATTENTION_HEADS,
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    words = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[0].weight = words
    # Every token has type 0, so that embedding folds into the positions.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
    )
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        projections = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(layer.self_attention.linear[0], *projections)
        linear(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")
    model = transformer_spec.TransformerEncoderModelSpec(encoder)
    # The encoder is given ids, so the tokens need no real names.
    model.register_vocabulary([str(number) for number in range(len(words))])
    model.config.unk_token = "3"
    model.config.layer_norm_epsilon = 1e-12
    return model


def build(source: Path, target: Path, adapter_weights: Path | None = None) -> None:
    """Write the model and its tokenizer into the existing folder `target`."""
    with (source / base.WEIGHTS_FILE).open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != base.WEIGHTS_SHA256:
            raise ValueError(f"{source / base.WEIGHTS_FILE} is damaged or is not {base.REPOSITORY}")
    weights = load_file(source / base.WEIGHTS_FILE)
    if adapter_weights:
        merge(weights, load_file(adapter_weights))
    save_in_int8(specification(weights), target)
    shutil.copyfile(source / base.TOKENIZER_FILE, target / base.TOKENIZER_FILE)


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
