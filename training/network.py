"""The frozen base with low-rank adapters and heads, in PyTorch."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from training.bundle import WORDS
from training.labels import SENTENCE_LABELS, TOKEN_LABELS
from training.quantised import FrozenMatrix

Product = Callable[[Tensor, str, int, Tensor], Tensor]

LAYERS, ATTENTION_HEADS, WIDTH, FEATURES = 12, 12, 384, 256

# Like weights of all layers are stacked, so that merging them each step takes a few large products.
_LINEARS = {
    "qkv": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
_NORMS = {"first_norm": ("attention.output.LayerNorm",), "second_norm": ("output.LayerNorm",)}
_STACKS = {
    f"{stack}_{part}": [f"encoder.layer.{layer}.{name}.{part}" for layer in range(LAYERS) for name in names]
    for stack, names in (_LINEARS | _NORMS).items()
    for part in ("weight", "bias")
}


class Outputs(NamedTuple):
    """Logits of passages and of tokens, and the passages' embeddings."""

    sentence: Tensor
    tokens: Tensor
    embedding: Tensor


class Network(nn.Module):
    """Only the adapter and the heads are parameters, or in the state dictionary."""

    def __init__(
        self,
        base: dict[str, NDArray[np.float32]],
        vocabulary: NDArray[np.int32],
        rank: int,
        dropout: float,
        frozen_layers: int = 0,
    ):
        super().__init__()
        self.dropout, self.frozen_layers = dropout, frozen_layers
        frozen = {stack: np.stack([base[name] for name in names]) for stack, names in _STACKS.items()}
        self.down, self.up, self.delta = nn.ParameterDict(), nn.ParameterDict(), nn.ParameterDict()
        for stack, weights in frozen.items():
            if weights.ndim == 3:
                count, outputs, inputs = weights.shape
                self.down[stack] = torch.empty(count, rank, inputs).uniform_(-1, 1) / inputs**0.5
                self.up[stack] = torch.zeros(count, outputs, rank)
            else:
                self.delta[stack] = torch.zeros(weights.shape)
        frozen |= {
            "vocabulary": vocabulary.astype(np.int64),
            "words": base[WORDS],
            "places": base["embeddings.position_embeddings.weight"]
            + base["embeddings.token_type_embeddings.weight"][0],
            "input_gain": base["embeddings.LayerNorm.weight"],
            "input_bias": base["embeddings.LayerNorm.bias"],
        }
        for name, value in frozen.items():
            self.register_buffer(name, torch.from_numpy(value), persistent=False)
        self.heads = nn.ModuleDict(
            {
                "features": nn.Linear(WIDTH, FEATURES),
                "summary": nn.Linear(WIDTH + FEATURES, FEATURES),
                "sentence": nn.Linear(FEATURES, len(SENTENCE_LABELS)),
                "tokens": nn.Linear(FEATURES, len(TOKEN_LABELS)),
                "embedding": nn.Linear(WIDTH, WIDTH),
            }
        )
        nn.init.eye_(self.heads["embedding"].weight)
        nn.init.zeros_(self.heads["embedding"].bias)
        nn.init.constant_(self.heads["sentence"].bias, -2)
        nn.init.constant_(self.heads["tokens"].bias, -3)

    def forward(self, ids: Tensor, positions: Tensor, passage: Tensor, count: int) -> Outputs:
        """Read `count` passages, packed into lines. The product's `Heads` must compute the same."""
        states = self._encode(ids, positions, passage, adapted=True)
        with torch.autocast(ids.device.type, enabled=False):
            features = self.heads["features"](states).relu()
            mean = _mean(states, passage, count)
            index = passage.reshape(-1, 1).expand(-1, FEATURES)
            peak = features.new_zeros(count + 1, FEATURES).scatter_reduce(0, index, features.flatten(0, 1), "amax")
            summary = self.heads["summary"](torch.cat([mean, peak[:count]], dim=1)).relu()
            return Outputs(
                self.heads["sentence"](summary), self.heads["tokens"](features), self.heads["embedding"](mean)
            )

    @torch.no_grad()
    def base_embedding(self, ids: Tensor, positions: Tensor, passage: Tensor, count: int) -> Tensor:
        """What the base alone gives; zero for a passage that is in none of these lines."""
        return _mean(self._encode(ids, positions, passage, adapted=False), passage, count)

    def adapter(self) -> dict[str, NDArray[np.float16]]:
        """The trained weights, under the names that the product merges."""
        weights = {f"heads.{name}": value for name, value in self.heads.state_dict().items()}
        for kind, stacks in (("down", self.down), ("up", self.up), ("delta", self.delta)):
            for stack, values in stacks.items():
                weights |= {f"{kind}.{name}": value for name, value in zip(_STACKS[stack], values, strict=True)}
        return {name: value.detach().half().cpu().numpy() for name, value in weights.items()}

    def load_adapter(self, weights: dict[str, NDArray[np.float16]]) -> None:
        """The reverse of `adapter`. One of a lower rank gives the same outputs, with room to learn more."""
        state = {name: weights[name] for name in self.state_dict() if name.startswith("heads.")}
        for kind, stacks in (("down", self.down), ("up", self.up), ("delta", self.delta)):
            state |= {f"{kind}.{s}": np.stack([weights[f"{kind}.{name}"] for name in _STACKS[s]]) for s in stacks}
        for stack, fresh in self.down.items():
            down, up = state[f"down.{stack}"], state[f"up.{stack}"]
            spare = fresh.detach().cpu().numpy()[:, down.shape[1] :]
            state[f"down.{stack}"] = np.concatenate([down, spare], axis=1)
            state[f"up.{stack}"] = np.pad(up, ((0, 0), (0, 0), (0, spare.shape[1])))
        if any(state[name].shape != value.shape for name, value in self.state_dict().items()):
            raise ValueError("the adapter to start from has a higher rank or other labels")
        self.load_state_dict({name: torch.from_numpy(value).float() for name, value in state.items()})

    @cached_property
    def _matrices(self) -> dict[str, list[FrozenMatrix]]:
        return {stack: [FrozenMatrix(weight) for weight in _by_layer(self.get_buffer(stack))] for stack in self.up}

    def _merged_product(self, adapted: bool, precision: torch.dtype) -> Product:
        """For mixed precision, where the number of operations costs more than their size."""
        weights = {stack: self.get_buffer(stack) for stack in self.up}
        if adapted:
            weights = {stack: weight + self.up[stack] @ self.down[stack] for stack, weight in weights.items()}
        layers = {stack: _by_layer(weight.to(precision)) for stack, weight in weights.items()}
        return lambda inputs, stack, layer, bias: functional.linear(inputs, layers[stack][layer], bias)

    def _factored_product(self, adapted: bool) -> Product:
        """For other CPUs: the base in int8 with no gradient of its own, and the adapter beside it."""
        downs = {stack: _by_layer(down) for stack, down in self.down.items()}
        ups = {stack: up.unflatten(0, (LAYERS, -1)).unbind() for stack, up in self.up.items()}

        def product(inputs: Tensor, stack: str, layer: int, bias: Tensor) -> Tensor:
            rows = inputs.flatten(0, 1)
            outputs = self._matrices[stack][layer](rows).add_(bias)
            if adapted and layer >= self.frozen_layers:
                outputs.addmm_(rows @ downs[stack][layer].T, torch.block_diag(*ups[stack][layer]).T)
            return outputs.unflatten(0, inputs.shape[:2])

        return product

    def _encode(self, ids: Tensor, positions: Tensor, passage: Tensor, *, adapted: bool) -> Tensor:
        mixed = torch.is_autocast_enabled(ids.device.type)
        precision = torch.bfloat16 if mixed else torch.float32
        product = self._merged_product(adapted, precision) if mixed else self._factored_product(adapted)
        dropout = self.dropout if adapted and self.training else 0.0
        layers = {}
        for stack, delta in self.delta.items():
            value = self.get_buffer(stack) + delta if adapted else self.get_buffer(stack)
            layers[stack] = _by_layer(value if "norm" in stack else value.to(precision))

        def linear(inputs: Tensor, name: str, layer: int) -> Tensor:
            return product(inputs, f"{name}_weight", layer, layers[f"{name}_bias"][layer])

        def add_norm(states: Tensor, change: Tensor, name: str, layer: int) -> Tensor:
            gain, bias = layers[f"{name}_weight"][layer], layers[f"{name}_bias"][layer]
            return functional.layer_norm(states + functional.dropout(change, dropout), (WIDTH,), gain, bias, 1e-12)

        apart = (passage[:, :, None] != passage[:, None, :])[:, None]
        mask = torch.zeros_like(apart, dtype=precision).masked_fill(apart, -torch.inf)
        states = self.words[torch.searchsorted(self.vocabulary, ids.contiguous())] + self.places[positions]
        states = functional.layer_norm(states, (WIDTH,), self.input_gain, self.input_bias, 1e-12)
        states = functional.dropout(states, dropout)
        for layer in range(LAYERS):
            with torch.set_grad_enabled(torch.is_grad_enabled() and layer >= self.frozen_layers):
                projected = linear(states, "qkv", layer).unflatten(-1, (3, ATTENTION_HEADS, -1)).permute(2, 0, 3, 1, 4)
                attended = _attend(projected, mask)
                states = add_norm(
                    states, linear(attended.transpose(1, 2).flatten(2), "mix", layer), "first_norm", layer
                )
                widened = functional.gelu(linear(states, "widen", layer))
                states = add_norm(states, linear(widened, "narrow", layer), "second_norm", layer)
        return states.float()


def _attend(projected: Tensor, mask: Tensor) -> Tensor:
    query, key, value = projected.unbind()
    if query.is_cpu and query.dtype == torch.bfloat16:
        # The fused kernel's backward pass is so slow here that it doubles the time of a step.
        return (query * query.shape[-1] ** -0.5 @ key.mT + mask).softmax(dim=-1) @ value
    return functional.scaled_dot_product_attention(query, key, value, attn_mask=mask)


def _by_layer(stack: Tensor) -> tuple[Tensor, ...]:
    return stack.reshape(LAYERS, -1, *stack.shape[2:]).unbind()


def _mean(states: Tensor, passage: Tensor, count: int) -> Tensor:
    index = passage.flatten()
    sums = states.new_zeros(count + 1, WIDTH).index_add(0, index, states.flatten(0, 1))
    sizes = states.new_zeros(count + 1).index_add(0, index, states.new_ones(len(index)))
    return (sums / sizes.clamp(min=1)[:, None])[:count]
