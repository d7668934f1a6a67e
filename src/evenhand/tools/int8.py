"""Saves a CTranslate2 model with int8 weights that any processor multiplies correctly."""

from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs.model_spec import visit_spec
from numpy.typing import NDArray


def save_in_int8(model: Any, target: Path) -> None:
    visit_spec(model, _round_matrix)
    model.validate()
    model.optimize()
    model.save(str(target))


def rounded(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The rows in int8, and what each was multiplied by.

    An x86 processor without VNNI adds two neighbouring products in 16 bits, and clips the sum. Inputs reach 255, so
    two neighbouring weights must not add up to more than 128. CTranslate2's own rounding lets them reach 254.
    """
    largest = np.maximum(_magnitude(matrix), _magnitude(matrix[:, ::2] + matrix[:, 1::2]))
    scale = (127 / np.maximum(largest, 1e-20)).astype(np.float32)
    scaled = matrix * scale[:, None]
    return np.rint(scaled, out=scaled).astype(np.int8), scale


def _magnitude(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    largest: NDArray[np.float32] = np.maximum(rows.max(axis=1), -rows.min(axis=1))
    return largest


def _round_matrix(layer: Any, path: str, value: Any) -> None:
    if path.rpartition("/")[2] == "weight" and hasattr(layer, "weight_scale"):
        layer.weight, layer.weight_scale = rounded(value)
