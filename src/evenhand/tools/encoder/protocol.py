"""What an encoder gives, whichever model is behind it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Threshold:
    """The scores from which a person should look, and from which nobody needs to."""

    review: float
    reject: float


@dataclass(frozen=True, eq=False)
class Reading:
    """Everything that one pass finds in a passage. Without an adapter, both mappings are empty."""

    embedding: NDArray[np.float32]
    """Of unit length."""
    scores: Mapping[str, float]
    """A calibrated probability for each sentence label."""
    token_spans: NDArray[np.int64]
    """Start and end of each token, in code points of the passage as it was given."""
    token_scores: Mapping[str, NDArray[np.float32]]
    """For each token label, one probability for each row of `token_spans`."""


class Encoder(Protocol):
    """Reads passages. Safe to call from several threads."""

    @property
    def version(self) -> str:
        """Changes whenever the readings may."""

    @property
    def thresholds(self) -> Mapping[str, Threshold]:
        """By sentence label, and by `token:<label>` for tokens."""

    def read(self, passages: Sequence[str]) -> list[Reading]:
        """One reading for each passage, in order. A passage of any length is covered whole."""


Start = Callable[[Sequence[str]], Callable[[], list[Reading]]]
"""Starts reading passages, and returns the function that waits for their readings."""


class QueueingEncoder(ABC):
    """An encoder that can work while its caller does something else. A replacement need not be one."""

    @abstractmethod
    def queue(self) -> AbstractContextManager[Start]:
        """Work is done in the order in which it was started. What is left at the end is dropped."""
