"""A language model's labels for the training rows of sets whose own labels are noisy. The files hold no text."""

from functools import cache
from pathlib import Path

from training.labels import ABUSE, BIAS_TYPES

SOURCE = "relabelled_fr"
"""The entry of sources.toml under which these rows are drawn."""


@cache
def by_record() -> dict[str, dict[str, float]]:
    """Labels by record id. A line of `<set>.txt` is a record's number, then `ok`, `unsure` or its labels."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if not line.startswith("#"):
                number, names = line.split()
                found[f"{path.stem}-{number}"] = _labels(set(names.split(",")) - {"ok"})
    return found


def _labels(given: set[str]) -> dict[str, float]:
    if given == {"unsure"}:
        return {}
    if unknown := given - {*ABUSE, *BIAS_TYPES}:
        raise ValueError(f"unknown second labels: {', '.join(sorted(unknown))}")
    labels = {label: float(label in given) for label in (*ABUSE, *BIAS_TYPES)}
    return labels | {"bias": labels["discrimination"], "toxicity": float(bool(given))}
