"""The second stage: from a bundle to an adapter's weights. It needs only torch, numpy and safetensors."""

import hashlib
import json
import time
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor
from torch.nn import functional

from training.batching import END, Batch, Batcher
from training.bundle import LOGIT_STEPS, Table, load_base
from training.labels import BIAS_TYPES, SENTENCE_LABELS, TOKEN_LABELS, TYPE_TAGS
from training.network import Network
from training.recipe import Recipe

CHECKPOINT_SECONDS = 120

_WARM_UP = 0.05
_ANCHORED_LINES = slice(1, None, 4)
_LOG_STEPS = 250


class Objective:
    """Cross-entropy over the labels that are known, and the pull towards the base's embedding."""

    def __init__(self, recipe: Recipe, device: torch.device) -> None:
        self._anchor = recipe.anchor
        sentence = [0.4 if label in (*BIAS_TYPES, "profanity") else 1.0 for label in SENTENCE_LABELS]
        self._sentence = torch.tensor(sentence, device=device)
        self._tokens = recipe.tags * torch.tensor([0.2 if t in TYPE_TAGS else 1.0 for t in TOKEN_LABELS], device=device)
        self._bits = torch.arange(len(TOKEN_LABELS), device=device)

    def __call__(self, network: Network, batch: Batch, progress: float) -> Tensor:
        """The three parts of the loss: sentences, tokens and anchor."""
        ids, positions, passage, tagged, known, labels, doubt = _tensors(batch, self._bits.device)
        count = len(labels)
        with _mixed_precision(ids.device):
            outputs = network(ids, positions, passage, count)
            lines = _ANCHORED_LINES if len(ids) > 1 else slice(None)
            base = network.base_embedding(ids[lines], positions[lines], passage[lines], count)

        errors = functional.binary_cross_entropy_with_logits(outputs.sentence, labels.nan_to_num(), reduction="none")
        # Once the model has opinions, a noisy source's label counts as far as the model believes it.
        belief = torch.exp(-errors.detach() * doubt[:, None] * min(1.0, max(0.0, 4 * progress - 0.5)))
        sentence = (errors * belief * ~labels.isnan() * self._sentence).sum() / count

        truth, asked = (((bits[..., None] >> self._bits) & 1).float() for bits in (tagged, known))
        errors = functional.binary_cross_entropy_with_logits(outputs.tokens, truth, reduction="none")
        tokens = (errors * asked * self._tokens).sum() / count

        anchored = base.any(dim=1)
        drift = ((1 - functional.cosine_similarity(outputs.embedding, base)) * anchored).sum() / anchored.sum()
        return torch.stack([sentence, tokens, self._anchor * drift])


def fit(bundle: Path, output: Path, recipe: Recipe, start_from: Path | None = None) -> None:
    """Train, from the checkpoint in `output` if it is of this bundle and recipe, and read the dev rows."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cuda.enable_cudnn_sdp(False)  # It compiles anew for each number of lines.
    torch.set_float32_matmul_precision("high" if device.type == "cuda" else "highest")
    torch.manual_seed(recipe.seed)
    network = Network(*load_base(bundle), recipe.rank, recipe.dropout, recipe.frozen_layers).to(device)
    if start_from:
        network.load_adapter(load_file(start_from / "adapter.safetensors"))
    batcher, objective = Batcher(Table.load(bundle / "train.npz.xz"), recipe), Objective(recipe, device)
    optimizer = _optimizer(network, recipe)
    output.mkdir(parents=True, exist_ok=True)
    checkpoint = output / "checkpoint.pt"
    run = {"recipe": asdict(recipe), "data": hashlib.sha256((bundle / "train.npz.xz").read_bytes()).hexdigest()}
    step, progress = 0, 0.0
    if checkpoint.exists() and (state := torch.load(checkpoint, map_location="cpu"))["run"] == run:
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        step, progress = state["step"], state["progress"]
        print(f"resuming after step {step}", flush=True)

    saved = time.monotonic()
    started = saved - progress * recipe.max_seconds
    recent = []
    while progress < 1:
        torch.manual_seed(recipe.seed * 1_000_003 + step)
        rate = min((progress + 1 / recipe.steps) / _WARM_UP, (1 - progress) / (1 - _WARM_UP), 1)
        for group in optimizer.param_groups:
            group["lr"] = recipe.learning_rate * group["pace"] * rate
        losses = objective(network, batcher.draw(step), progress)
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        recent.append(losses.detach())
        step, now = step + 1, time.monotonic()
        progress = max(step / recipe.steps, (now - started) / recipe.max_seconds if recipe.max_seconds else 0)
        if step % _LOG_STEPS == 0 or progress >= 1:
            parts = ", ".join(f"{loss:.3f}" for loss in torch.stack(recent).mean(dim=0).tolist())
            print(f"step {step}, {now - started:.0f} s; sentence, token and anchor losses {parts}", flush=True)
            recent.clear()
        if now - saved >= CHECKPOINT_SECONDS and progress < 1:
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save(state | {"run": run, "step": step, "progress": progress}, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            saved = now

    earlier = {"started_from_an_earlier_fit": True} if start_from else {}
    notes = {"recipe": json.dumps(asdict(recipe) | {"steps": step} | earlier)}
    save_file(network.adapter(), output / "adapter.safetensors", metadata=notes)
    _read_dev(network, Batcher(Table.load(bundle / "dev.npz.xz"), recipe), output / "dev_logits.npz")
    checkpoint.unlink(missing_ok=True)


def _optimizer(network: Network, recipe: Recipe) -> torch.optim.Optimizer:
    heads = dict(network.heads.items())
    delicate = [*network.delta.values(), *heads.pop("embedding").parameters()]
    free = [*network.down.values(), *network.up.values(), *(p for head in heads.values() for p in head.parameters())]
    groups = [
        {"params": free, "pace": 1.0, "weight_decay": recipe.weight_decay},
        {"params": delicate, "pace": 0.2, "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


@torch.no_grad()
def _read_dev(network: Network, batcher: Batcher, path: Path) -> None:
    network.eval()
    sentence, tokens, cosine = [], [], []
    for batch in batcher.in_order():
        ids, positions, passage = _tensors(batch, network.words.device)[:3]
        count = len(batch.labels)
        with _mixed_precision(ids.device):
            outputs = network(ids, positions, passage, count)
            base = network.base_embedding(ids, positions, passage, count)
        inner = (passage < count) & (positions > 0) & (ids != END)
        sentence.append(outputs.sentence)
        tokens.append(outputs.tokens[inner][passage[inner].argsort(stable=True)])
        cosine.append(functional.cosine_similarity(outputs.embedding, base))
    np.savez_compressed(
        path,
        sentence=torch.cat(sentence).half().cpu().numpy(),
        tokens=(torch.cat(tokens).clamp(-6, 6) * LOGIT_STEPS).round().to(torch.int8).cpu().numpy().T.copy(),
        cosine=torch.cat(cosine).half().cpu().numpy(),
    )


def _tensors(batch: Batch, device: torch.device) -> list[Tensor]:
    return [torch.from_numpy(array).to(device, non_blocking=True) for array in batch]


def _mixed_precision(device: torch.device) -> torch.autocast:
    fast = device.type == "cuda" or torch.cpu.get_capabilities().get("amx_bf16", False)
    return torch.autocast(device.type, torch.bfloat16, enabled=fast)
