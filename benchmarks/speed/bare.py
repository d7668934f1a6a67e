"""The baseline: the int8 encoder and its tokenizer alone. As a program (MODEL TEXT), it encodes one text."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import ctranslate2
import sentencepiece

_WINDOW = 126


class BareEncoder:
    def __init__(self, model: str, *, shared: bool = False) -> None:
        """By default each core has a batch of its own, as in Evenhand. With `shared`, all work on the same."""
        self.cores = len(os.sched_getaffinity(0))
        self._pieces = sentencepiece.SentencePieceProcessor(model_file=f"{model}/sentencepiece.bpe.model")
        inter, intra = (1, self.cores) if shared else (self.cores, 1)
        self._model = ctranslate2.Encoder(model, compute_type="int8_float32", inter_threads=inter, intra_threads=intra)

    def windows(self, text: str) -> list[list[int]]:
        """Every token once, with no overlap."""
        ids = [piece + 1 for piece in self._pieces.encode(text)]
        return [[0, *ids[start : start + _WINDOW], 2] for start in range(0, len(ids), _WINDOW)]

    def encode(self, text: str) -> None:
        self._model.forward_batch(self.windows(text))

    def encode_batches(self, batches: list[list[list[int]]]) -> None:
        with ThreadPoolExecutor(self.cores + 1) as pool:
            for _ in pool.map(self._model.forward_batch, batches):
                pass


if __name__ == "__main__":
    BareEncoder(sys.argv[1]).encode(sys.argv[2])
