"""py3langid's model, unpacked once into the cache: unpacking takes longer than loading the encoder."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import py3langid
from numpy.typing import NDArray
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from evenhand.core.cache import cached_array


def load_model(cache_dir: Path) -> LanguageIdentifier:
    packaged = cache(lambda: LanguageIdentifier.from_model_file(MODEL_FILE))

    def part(name: str, dtype: type | None = None) -> NDArray[Any]:
        path = cache_dir / f"language-{py3langid.__version__}" / f"{name}.npy"
        return cached_array(path, lambda: np.asarray(getattr(packaged(), name), dtype))

    # The library indexes its tables one item at a time, which is quicker in a memoryview than in an array.
    return LanguageIdentifier(
        part("nb_ptc", np.float32),  # It would convert its half floats on every call.
        part("nb_pc"),
        part("nb_classes").tolist(),
        part("tk_nextmove").data,
        part("tk_output").data,
        norm_probs=True,
        tk_row=part("tk_row").data,
    )
