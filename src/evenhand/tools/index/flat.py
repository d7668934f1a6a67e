"""Exact search with FAISS, cached on disk."""

import hashlib
import logging
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from evenhand.tools.index.protocol import Collection

logger = logging.getLogger(__name__)

_KEPT = 16


class FaissIndex:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: LRUCache[str, Any] = LRUCache(_KEPT)
        self._lock = threading.Lock()

    def search(
        self, collection: Collection, query: NDArray[np.float32], k: int, among: Sequence[int] | None = None
    ) -> list[tuple[int, float]]:
        index = self._index(collection)
        selector = None if among is None else faiss.IDSelectorBatch(np.asarray(among, dtype=np.int64))
        limits = faiss.SearchParameters(sel=selector)  # type: ignore[call-arg]
        # One query over a few hundred vectors takes less time than waking OpenMP's threads. This is for this thread.
        faiss.omp_set_num_threads(1)
        cosines, numbers = index.search(query[None], max(k, 1), params=limits)
        return [pair for pair in zip(numbers[0, :k].tolist(), cosines[0, :k].tolist(), strict=True) if pair[0] >= 0]

    def _index(self, collection: Collection) -> Any:
        with self._lock:
            if collection.key not in self._open:
                path = self._folder / f"{hashlib.sha256(collection.key.encode()).hexdigest()[:32]}.faiss"
                try:
                    index = faiss.deserialize_index(np.fromfile(path, dtype=np.uint8))
                except (OSError, RuntimeError):
                    index = self._build(collection, path)
                self._open[collection.key] = index
            return self._open[collection.key]

    def _build(self, collection: Collection, path: Path) -> Any:
        vectors = collection.vectors()
        index = faiss.IndexFlatIP(vectors.shape[1])
        index.add(vectors)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as draft:
                draft.write(faiss.serialize_index(index).tobytes())
            Path(draft.name).replace(path)
        except OSError as error:  # A read-only cache only costs time.
            logger.info("the index was not cached: %s", error)
        return index
