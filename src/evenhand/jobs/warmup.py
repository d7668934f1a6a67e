"""Loads the tools before the first document needs them."""

import gc
import logging

from evenhand.api import Evenhand
from evenhand.features.installed import feature_names

# Translation's models are a download of their own, which nobody should get without asking for a translation.
_FEATURES = ("bias", "validate", "anonymize", "correct", "risk")
_SAMPLES = ("We would like more benches in the square.", "Nous voudrions davantage de bancs sur la place.")

logger = logging.getLogger(__name__)


def warm_up(engine: Evenhand) -> list[str]:
    """Says what failed. Rules and indexes are made on first use, so each feature reviews a sample, locally."""
    if engine.settings.disable_eager_loading:
        return []
    steps = [(name, {"provider": "none"}) for name in _FEATURES if name in feature_names()]
    errors = {error for row in engine.run_together(steps, _SAMPLES) for result in row for error in result.errors}
    if problem := engine.tools.problem("ocr"):
        errors.add(problem)
    if engine.tools.llm.enabled and (problem := engine.tools.llm.problem()):
        errors.add(problem)
    for error in sorted(errors):
        logger.warning("Answers will be partial: %s", error)
    gc.freeze()  # What is loaded stays, and each full collection would stop every request to go through it.
    return sorted(errors)
