"""Lets a model with a bounded input embed a text of any length."""

import textwrap
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray


def embed_whole(texts: Sequence[str], longest: int, embed: Callable[[list[str]], ArrayLike]) -> NDArray[np.float32]:
    """Embeds pieces of at most `longest` characters, and averages each text's by their length."""
    pieces = [textwrap.wrap(text, longest) or ["."] for text in texts]
    flat = [piece for own in pieces for piece in own]
    weighted = np.asarray(embed(flat), dtype=np.float32) * np.array([[len(piece)] for piece in flat])
    sums = np.add.reduceat(weighted, np.cumsum([0, *map(len, pieces[:-1])]))
    return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9), dtype=np.float32)
