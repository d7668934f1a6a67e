"""Tells near-duplicates apart from the rest, by their runs of five characters."""

import hashlib

import numpy as np
import regex
from numpy.typing import NDArray

Shingles = NDArray[np.uint64]

_ALIKE = 0.7
_WIDTH = 5
# MinHash: texts that share 70% of their shingles share a band 96 times in 100, and at 80% all but always.
_BANDS, _ROWS = 12, 4
_BLOCK = 4096
_FACTORS = np.frombuffer(hashlib.shake_128(b"evenhand").digest(8 * _BANDS * _ROWS), "<u8") | np.uint64(1)
_GAPS = regex.compile(r"[\p{P}\s]+")


def shingles(folded: str) -> Shingles:
    """Sorted, each once. Punctuation and spacing do not count."""
    words = f" {_GAPS.sub(' ', folded).strip()} ".ljust(_WIDTH)
    codes = np.frombuffer(words.encode("utf-32-le"), "<u4").astype(np.uint64)
    hashed = np.zeros(len(codes) - _WIDTH + 1, np.uint64)
    for at in range(_WIDTH):
        hashed = (hashed + codes[at : at + len(hashed)]) * _FACTORS[at]
        hashed ^= hashed >> np.uint64(32)
    return np.unique(hashed)


def bands(own: Shingles, among: str) -> list[int]:
    """Digests that near-duplicates are likely to share, given the same `among`. Exact copies share the first."""
    blocks = (own[start : start + _BLOCK, None] * _FACTORS for start in range(0, len(own), _BLOCK))
    least = np.min([block.min(axis=0) for block in blocks], axis=0)
    digests = (
        hashlib.blake2b(among.encode() + part.tobytes(), digest_size=8) for part in (own, *least.reshape(-1, _ROWS))
    )
    return [int.from_bytes(digest.digest(), signed=True) for digest in digests]


def alike(one: Shingles, other: Shingles) -> bool:
    shared = len(np.intersect1d(one, other, assume_unique=True))
    return shared >= _ALIKE * (len(one) + len(other) - shared)
