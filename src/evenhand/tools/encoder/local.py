"""The encoder that runs on this machine, in int8, through CTranslate2."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

import ctranslate2
import numpy as np

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.tools.encoder import base
from evenhand.tools.encoder.adapters import Adapter, load_adapter
from evenhand.tools.encoder.fetch import locate_model
from evenhand.tools.encoder.heads import Heads, WindowOutput
from evenhand.tools.encoder.protocol import Reading
from evenhand.tools.encoder.tokenizer import END, START, Tokenizer, Tokens
from evenhand.tools.encoder.windows import BATCH_TOKENS, Window, batches, cut

_MOST_WORKERS = 4
_SMALLEST_BATCH_TOKENS = 128


class LocalEncoder:
    """The base model with an adapter merged in, and that adapter's heads."""

    def __init__(self, folder: Path, adapter: Adapter | None, device: str, threads: int) -> None:
        self.version = f"minilm-{base.REVISION[:8]}+{adapter.version if adapter else 'base'}"
        self.thresholds = adapter.thresholds if adapter else {}
        self._sentence_labels = list(adapter.sentence_labels) if adapter else []
        self._token_labels = list(adapter.token_labels) if adapter else []
        self._tokenize = Tokenizer(folder / base.TOKENIZER_FILE)
        self._heads = Heads(adapter)
        # A model this small gains more from a batch on each core than from sharing one batch.
        self._workers = min(threads, _MOST_WORKERS) if device == "cpu" else 1
        self._model = ctranslate2.Encoder(
            str(folder),
            device,
            compute_type="int8_float32",
            inter_threads=self._workers,
            intra_threads=threads // self._workers,
        )

    @classmethod
    def load(cls, settings: Settings) -> Self:
        """The encoder that the settings describe."""
        adapter = load_adapter(settings.adapter_dir)
        folder = locate_model(settings, adapter)
        try:
            return cls(folder, adapter, settings.device, settings.threads or _usable_cores())
        except (OSError, RuntimeError, ValueError) as error:
            raise ToolUnavailableError(
                f"The model in {folder} could not be loaded on {settings.device}: {error}. "
                "If it is damaged, delete that folder and run `evenhand fetch`."
            ) from error

    def read(self, passages: Sequence[str]) -> list[Reading]:
        """One reading for each passage, in order. A repeated passage is encoded once."""
        tokens = {passage: self._tokenize(passage) for passage in dict.fromkeys(passages)}
        windows = {passage: cut(len(found.ids)) for passage, found in tokens.items()}
        sequences = [
            [START, *found.ids[window.start : window.end], END]
            for passage, found in tokens.items()
            for window in windows[passage]
        ]
        outputs = iter(self._encode(sequences))
        readings = {
            passage: self._stitch(found, [(window, next(outputs)) for window in windows[passage]])
            for passage, found in tokens.items()
        }
        return [readings[passage] for passage in passages]

    def _encode(self, sequences: list[list[int]]) -> list[WindowOutput]:
        lengths = [len(sequence) for sequence in sequences]
        share = max(sum(lengths) // self._workers, _SMALLEST_BATCH_TOKENS)
        groups = list(batches(lengths, min(share, BATCH_TOKENS)))
        outputs: dict[int, WindowOutput] = {}

        def encode_group(group: list[int]) -> None:
            hidden = self._model.forward_batch([sequences[at] for at in group]).last_hidden_state
            if hidden.device != "cpu":
                hidden = hidden.to_device(ctranslate2.Device.cpu)
            for at, states in zip(group, np.asarray(hidden), strict=True):
                outputs[at] = self._heads(states[: lengths[at]])

        if len(groups) == 1:
            encode_group(groups[0])
        else:
            with ThreadPoolExecutor(self._workers) as pool:
                list(pool.map(encode_group, groups))
        return [outputs[at] for at in range(len(sequences))]

    def _stitch(self, tokens: Tokens, parts: list[tuple[Window, WindowOutput]]) -> Reading:
        embedding = np.sum([out.embedding * max(w.own_end - w.own_start, 1) for w, out in parts], 0)
        scores = np.max([out.sentence for _, out in parts], axis=0)
        tags = np.concatenate([out.tokens[w.own_start - w.start : w.own_end - w.start] for w, out in parts])
        spans = np.array(tokens.spans, np.int64).reshape(-1, 2)
        visible = spans[:, 0] < spans[:, 1]
        return Reading(
            embedding=embedding / np.linalg.norm(embedding),
            scores=dict(zip(self._sentence_labels, scores.tolist(), strict=True)),
            token_spans=spans[visible],
            token_scores=dict(zip(self._token_labels, tags[visible].T, strict=True)),
        )


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
