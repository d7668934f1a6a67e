"""The encoder that runs on this machine, in int8, through CTranslate2."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Self, TypeVar

import ctranslate2
import numpy as np

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.tools.encoder import base
from evenhand.tools.encoder.adapters import Adapter, load_adapter
from evenhand.tools.encoder.fetch import locate_model
from evenhand.tools.encoder.heads import Heads, WindowOutput
from evenhand.tools.encoder.protocol import QueueingEncoder, Reading, Start
from evenhand.tools.encoder.tokenizer import END, START, Tokenizer, Tokens
from evenhand.tools.encoder.windows import BATCH_TOKENS, Window, batches, cut

Given = TypeVar("Given")
Made = TypeVar("Made")

_MOST_WORKERS = 4
_SMALLEST_BATCH_TOKENS = 128
_GPU_BATCH_TOKENS = 4096


class LocalEncoder(QueueingEncoder):
    """The base model with an adapter merged in, and that adapter's heads."""

    def __init__(self, folder: Path, adapter: Adapter | None, device: str, threads: int) -> None:
        self.version = f"minilm-{base.REVISION[:8]}+{adapter.version if adapter else 'base'}"
        self.thresholds = adapter.thresholds if adapter else {}
        self._sentence_labels = list(adapter.sentence_labels) if adapter else []
        self._token_labels = list(adapter.token_labels) if adapter else []
        self._heads = Heads(adapter)
        # A model this small gains more from a batch on each core than from sharing one batch.
        self._workers = min(threads, _MOST_WORKERS) if device == "cpu" else 1
        self._batch_tokens = BATCH_TOKENS if device == "cpu" else _GPU_BATCH_TOKENS
        with ThreadPoolExecutor(1) as pool:  # The tokenizer is as slow to load as the model.
            tokenizer = _started(pool, Tokenizer, [folder / base.TOKENIZER_FILE])
            self._model = ctranslate2.Encoder(
                str(folder),
                device,
                compute_type="int8_float32",
                inter_threads=self._workers,
                intra_threads=threads // self._workers,
            )
        self._tokenize = next(tokenizer)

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
        with self._queue(self._workers) as start:
            return start(passages)()

    def queue(self) -> AbstractContextManager[Start]:
        # The spare thread keeps a batch waiting for the model while another waits for the interpreter.
        return self._queue(self._workers + 1)

    @contextmanager
    def _queue(self, threads: int) -> Iterator[Start]:
        # Each caller has threads of its own, so that a short text never waits behind the whole of a book.
        pool = ThreadPoolExecutor(threads, "encoder")
        try:
            yield partial(self._start, pool)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _start(self, pool: ThreadPoolExecutor, passages: Sequence[str]) -> Callable[[], list[Reading]]:
        tokens = {passage: self._tokenize(passage) for passage in dict.fromkeys(passages)}
        windows = {passage: cut(len(found.ids)) for passage, found in tokens.items()}
        sequences = [
            [START, *found.ids[window.start : window.end], END]
            for passage, found in tokens.items()
            for window in windows[passage]
        ]
        lengths = [len(sequence) for sequence in sequences]
        share = max(sum(lengths) // self._workers, _SMALLEST_BATCH_TOKENS)
        groups = list(batches(lengths, min(share, self._batch_tokens)))
        encoded = _started(pool, self._encode, [[sequences[at] for at in group] for group in groups])

        def finish() -> list[Reading]:
            by_place = dict(zip(chain(*groups), chain(*encoded), strict=True))
            outputs = (by_place[at] for at in range(len(sequences)))
            readings = {
                passage: self._stitch(found, [(window, next(outputs)) for window in windows[passage]])
                for passage, found in tokens.items()
            }
            return [readings[passage] for passage in passages]

        return finish

    def _encode(self, sequences: list[list[int]]) -> list[WindowOutput]:
        hidden = self._model.forward_batch(sequences).last_hidden_state
        if hidden.device != "cpu":
            hidden = hidden.to_device(ctranslate2.Device.cpu)
        return self._heads(np.asarray(hidden), [len(sequence) for sequence in sequences])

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


def _started(pool: ThreadPoolExecutor, work: Callable[[Given], Made], inputs: Sequence[Given]) -> Iterator[Made]:
    try:
        return pool.map(work, inputs)
    except RuntimeError:  # Pools refuse work once the main thread has ended, but traces are still being masked then.
        return map(work, inputs)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
