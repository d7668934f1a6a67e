"""The embedders that run on this machine."""

import threading
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.tools.embedder.pooling import embed_whole
from evenhand.tools.encoder.protocol import Encoder

_DIMENSIONS = 384
_CHARACTERS_A_TOKEN = 3


class EncoderEmbedder:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self.version = encoder, encoder.version

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.stack([reading.embedding for reading in self._encoder.read(texts)])


class FakeEmbedder:
    """Counts hashed words: repeatable, and with no idea of meaning."""

    version = "fake-1"
    is_fake = True

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        hashed = ([zlib.crc32(word.encode()) % _DIMENSIONS for word in text.lower().split()] or [0] for text in texts)
        counts = np.array([np.bincount(own, minlength=_DIMENSIONS) for own in hashed])
        return np.asarray(counts / np.linalg.norm(counts, axis=1, keepdims=True), dtype=np.float32)


class SentenceTransformerEmbedder:
    def __init__(self, name: str, settings: Settings) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise ToolUnavailableError(
                f"the embedder {name} needs sentence-transformers: pip install 'evenhand[embeddings]'"
            ) from error
        self._model = SentenceTransformer(name, device=settings.device, local_files_only=settings.offline)
        self._lock = threading.Lock()  # Its tokenizer cannot be shared between threads.
        # A name can come to stand for other weights, and an index must not outlive them.
        first = next(self._model.parameters()).detach().flatten()[:4096].float().cpu().numpy()
        self.version = f"sentence-transformers/{name}@{zlib.crc32(first.tobytes()):08x}"

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        longest = _CHARACTERS_A_TOKEN * min(self._model.max_seq_length or 128, 512)
        with self._lock:
            return embed_whole(texts, longest, lambda pieces: self._model.encode(pieces, normalize_embeddings=True))
