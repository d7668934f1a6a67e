"""Arrays that are slow to work out, kept on disk."""

import logging
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

logger = logging.getLogger(__name__)


def cached_array(path: Path, compute: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """The array at `path`, computed and saved if it is missing or damaged. Only the parts that are used get read."""
    try:
        return np.asarray(np.load(path, mmap_mode="r"))
    except (OSError, ValueError, EOFError):
        array = compute()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            np.save(draft, array)
            draft.replace(path)
    except OSError as error:  # A read-only cache only costs time.
        logger.info("%s was not cached: %s", path.name, error)
    return array
