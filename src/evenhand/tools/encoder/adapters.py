"""A trained adapter on disk: low-rank changes to the base, heads, calibration and thresholds."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from evenhand.core.errors import ToolUnavailableError
from evenhand.tools.encoder.protocol import Threshold

PACKAGED = Path(__file__).parent / "adapter"
WEIGHTS_FILE = "adapter.safetensors"
DESCRIPTION_FILE = "adapter.json"


@dataclass(frozen=True)
class Calibration:
    """Turns a head's logit into a probability: sigmoid(scale * logit + shift)."""

    scale: float
    shift: float


@dataclass(frozen=True)
class Adapter:
    """Labels are listed in the order of the heads' outputs."""

    weights: Path
    weights_digest: str
    version: str
    sentence_labels: dict[str, Calibration]
    token_labels: dict[str, Calibration]
    thresholds: dict[str, Threshold]


def load_adapter(folder: Path | None) -> Adapter | None:
    """The adapter in `folder`, or else the packaged one, if the package has one."""
    if folder is None and not (PACKAGED / WEIGHTS_FILE).exists():
        return None
    folder = folder or PACKAGED
    try:
        weights = (folder / WEIGHTS_FILE).read_bytes()
        description = (folder / DESCRIPTION_FILE).read_bytes()
        fields = json.loads(description)
        return Adapter(
            weights=folder / WEIGHTS_FILE,
            weights_digest=_digest(weights),
            version=_digest(weights + description),
            sentence_labels={k: Calibration(**v) for k, v in fields["sentence_labels"].items()},
            token_labels={k: Calibration(**v) for k, v in fields["token_labels"].items()},
            thresholds={k: Threshold(**v) for k, v in fields["thresholds"].items()},
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ToolUnavailableError(f"{folder} does not hold a usable adapter: {error}") from error


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
