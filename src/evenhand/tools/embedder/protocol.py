"""What an embedder does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Embedder(Protocol):
    """Safe to call from several threads."""

    @property
    def version(self) -> str:
        """Changes whenever the vectors may. When it is the encoder's, the encoder's readings are reused."""

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of unit length for each text. A text of any length is covered whole."""
