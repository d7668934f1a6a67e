"""Keeps what is worked out from fixed texts, such as a charter's examples, so that no call redoes it."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from evenhand.core.cache import cached_array
from evenhand.features.shape import Run

Fitted = TypeVar("Fitted")

_KEPT = 32
_MOST_FILES = 200
_fitted: dict[tuple[object, ...], Any] = {}
_fitting = threading.RLock()


def reference_embeddings(run: Run, texts: Sequence[str]) -> NDArray[np.float32]:
    """One row for each text, cached on disk."""
    encoder = run.tools.encoder
    key = hashlib.sha256(json.dumps([encoder.version, *texts]).encode()).hexdigest()[:32]
    path = run.settings.cache_dir / "embeddings" / f"{key}.npy"

    def embed() -> NDArray[np.float32]:
        _make_room(path.parent)
        return np.stack([reading.embedding for reading in encoder.read(texts)])

    return cached_array(path, embed)


def _make_room(folder: Path) -> None:
    """Every draft of a charter that is tried adds files."""
    with suppress(OSError):  # Another process may be doing the same.
        for old in sorted(folder.glob("*.npy"), key=lambda path: path.stat().st_mtime)[: 1 - _MOST_FILES]:
            old.unlink()


def fitted_to_charter(run: Run, fit: Callable[[Run], Fitted]) -> Fitted:
    """`fit(run)`, done once for each charter and encoder."""
    key = fit, run.charter.version, run.tools.encoder.version
    with _fitting:
        if key not in _fitted:
            if len(_fitted) >= _KEPT:
                del _fitted[next(iter(_fitted))]
            _fitted[key] = fit(run)
        return cast("Fitted", _fitted[key])
