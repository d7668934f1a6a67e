"""What a vector index does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Collection:
    """Vectors of unit length, numbered from 0."""

    key: str
    """Changes whenever the vectors would."""
    vectors: Callable[[], NDArray[np.float32]]
    """Called only when the index holds nothing under that key."""


class VectorIndex(Protocol):
    """Safe to call from several threads."""

    def search(
        self, collection: Collection, query: NDArray[np.float32], k: int, among: Sequence[int] | None = None
    ) -> list[tuple[int, float]]:
        """The numbers and cosines of the `k` nearest vectors, nearest first. `among` limits which may be given."""
