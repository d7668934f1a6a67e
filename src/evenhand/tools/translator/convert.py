"""Writes an OPUS-MT or T5 model from Hugging Face in CTranslate2's int8 format, without Transformers.

Run as a program (SOURCE TARGET), so that its memory goes back to the system.
"""

import json
import shutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from sentencepiece import SentencePieceProcessor

from evenhand.tools.int8 import save_in_int8
from evenhand.tools.translator.architectures import Weights, marian, t5
from evenhand.tools.translator.fetch import PICKLED_WEIGHTS, SAFE_WEIGHTS


def convert(source: Path, target: Path) -> None:
    config = _read(source / "config.json")
    if config.get("model_type") == "marian":
        ids = _read(source / "vocab.json")
        # The last token is a padding that only Transformers has.
        tokens = [token for token in sorted(ids, key=ids.get) if token != "<pad>"]
        model = marian(config, _weights(source), len(tokens))
        tokenizers, directions = ("source.spm", "target.spm"), _marian_directions(source)
    elif config.get("model_type") == "t5":
        pieces = SentencePieceProcessor(str(source / "spiece.model"))
        tokens = pieces.id_to_piece(list(range(len(pieces))))
        model = t5(config, _weights(source), len(tokens))
        tokenizers, directions = ("spiece.model", "spiece.model"), _t5_directions(config)
    else:
        sys.exit("it is neither an OPUS-MT model nor a T5 one")
    model.register_source_vocabulary(tokens)
    model.register_target_vocabulary(tokens)
    save_in_int8(model, target)
    for name, side in zip(tokenizers, ("source", "target"), strict=True):
        shutil.copyfile(source / name, target / f"{side}.spm")
    (target / "directions.json").write_text(json.dumps(directions), encoding="utf-8")


def _weights(folder: Path) -> Weights:
    if (folder / SAFE_WEIGHTS).is_file():
        return {name: value.astype(np.float32, copy=False) for name, value in load_file(folder / SAFE_WEIGHTS).items()}
    tensors = import_module("torch").load(folder / PICKLED_WEIGHTS, map_location="cpu", weights_only=True)
    return {name: tensor.float().numpy() for name, tensor in tensors.items()}


def _marian_directions(folder: Path) -> dict[str, str]:
    """Empty unless the model names one plain pair of languages."""
    about = _read(path) if (path := folder / "tokenizer_config.json").is_file() else {}
    codes = [about.get("source_lang") or "", about.get("target_lang") or ""]
    return {"-".join(codes): ""} if all(len(code) == 2 for code in codes) else {}


def _t5_directions(config: dict[str, Any]) -> dict[str, str]:
    tasks = (config.get("task_specific_params") or {}).items()
    directions = {
        name.removeprefix("translation_").replace("_to_", "-"): task["prefix"]
        for name, task in tasks
        if name.startswith("translation_")
    }
    return directions or sys.exit("its config.json names no translation task")


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
