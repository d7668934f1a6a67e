"""Two kinds of encoder-decoder, from Transformers' names for their weights to CTranslate2's."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from ctranslate2.specs.common_spec import Activation
from ctranslate2.specs.transformer_spec import TransformerSpec
from numpy.typing import NDArray

Weights = dict[str, NDArray[np.float32]]

_ACTIVATIONS = {"relu": Activation.RELU, "gelu": Activation.GELU, "swish": Activation.SWISH, "silu": Activation.SWISH}


def marian(config: Mapping[str, Any], weights: Weights, tokens: int) -> Any:
    if not config.get("share_encoder_decoder_embeddings", True):
        raise ValueError("models with a vocabulary for each language are not supported")
    model = TransformerSpec.from_config(
        (config["encoder_layers"], config["decoder_layers"]),
        config["encoder_attention_heads"],
        pre_norm=False,
        activation=_ACTIVATIONS[config["activation_function"]],
    )
    # A checkpoint keeps tied weights under any one of their names.
    names = ("model.shared", "model.encoder.embed_tokens", "model.decoder.embed_tokens", "lm_head")
    shared = next(weights[f"{name}.weight"] for name in names if f"{name}.weight" in weights)[:tokens]
    model.encoder.embeddings[0].weight = model.decoder.embeddings.weight = model.decoder.projection.weight = shared
    model.decoder.projection.bias = weights["final_logits_bias"][0, :tokens]
    model.decoder.start_from_zero_embedding = True
    width = config["d_model"]
    angles = np.outer(np.arange(config["max_position_embeddings"]), 10000 ** (-np.arange(0, width, 2) / width))
    for side, stack in (("encoder", model.encoder), ("decoder", model.decoder)):
        stack.scale_embeddings = bool(config["scale_embedding"])
        stack.position_encodings.encodings = np.hstack([np.sin(angles), np.cos(angles)]).astype(np.float32)
        for number, layer in enumerate(stack.layer):
            at = f"model.{side}.layers.{number}"
            blocks = {"self_attn": layer.self_attention}
            if side == "decoder":
                blocks["encoder_attn"] = layer.attention
            for name, block in blocks.items():
                _attention(block, weights, *(f"{at}.{name}.{part}_proj" for part in ("q", "k", "v", "out")))
                _norm(block.layer_norm, weights, f"{at}.{name}_layer_norm")
            _linear(layer.ffn.linear_0, weights, f"{at}.fc1")
            _linear(layer.ffn.linear_1, weights, f"{at}.fc2")
            _norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")
    return model


def t5(config: Mapping[str, Any], weights: Weights, tokens: int) -> Any:
    if config.get("feed_forward_proj", "relu") != "relu":
        raise ValueError("only the original T5 models are supported, not T5 1.1 or Flan")
    model = TransformerSpec.from_config(
        (config["num_layers"], config.get("num_decoder_layers") or config["num_layers"]),
        config["num_heads"],
        relative_attention_bias=True,
        rms_norm=True,
    )
    shared = weights["shared.weight"][:tokens]
    model.encoder.embeddings[0].weight = model.decoder.embeddings.weight = model.decoder.projection.weight = shared
    model.decoder.scale_outputs = config["d_model"] ** -0.5
    model.config.bos_token = model.config.decoder_start_token = "<pad>"
    for side, stack in (("encoder", model.encoder), ("decoder", model.decoder)):
        stack.scale_embeddings = False
        _norm(stack.layer_norm, weights, f"{side}.final_layer_norm")
        distances = weights[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        for number, layer in enumerate(stack.layer):
            at = f"{side}.block.{number}.layer"
            blocks = {"SelfAttention": layer.self_attention}
            if side == "decoder":
                blocks["EncDecAttention"] = layer.attention
            for place, (name, block) in enumerate(blocks.items()):
                _attention(block, weights, *(f"{at}.{place}.{name}.{part}" for part in "qkvo"))
                _norm(block.layer_norm, weights, f"{at}.{place}.layer_norm")
                block.queries_scale = 1.0
            layer.self_attention.relative_attention_bias = distances
            layer.self_attention.relative_attention_max_distance = np.int32(
                config.get("relative_attention_max_distance", 128)
            )
            _linear(layer.ffn.linear_0, weights, f"{at}.{len(blocks)}.DenseReluDense.wi")
            _linear(layer.ffn.linear_1, weights, f"{at}.{len(blocks)}.DenseReluDense.wo")
            _norm(layer.ffn.layer_norm, weights, f"{at}.{len(blocks)}.layer_norm")
    return model


def _attention(block: Any, weights: Weights, query: str, key: str, value: str, out: str) -> None:
    """Self-attention fuses all three projections; attention to the encoder, only the last two."""
    groups = [(query, key, value), (out,)] if len(block.linear) == 2 else [(query,), (key, value), (out,)]
    for linear, names in zip(block.linear, groups, strict=True):
        _linear(linear, weights, *names)


def _linear(linear: Any, weights: Weights, *names: str) -> None:
    linear.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    if f"{names[0]}.bias" in weights:
        linear.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma = weights[f"{name}.weight"]
    if f"{name}.bias" in weights:
        norm.beta = weights[f"{name}.bias"]
