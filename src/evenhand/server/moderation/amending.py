"""Puts what moderators settled into a row of a batch's reviewed file."""

from dataclasses import replace

from evenhand.core.charter import Charter, in_language
from evenhand.core.source import Cell
from evenhand.features.charter.wording import VERDICTS
from evenhand.render.review import Review
from evenhand.server.moderation.cases import Case
from evenhand.server.moderation.statement import redacted
from evenhand.store.queue.arrival import FEATURE

_ACCEPTED = {"en": "A moderator accepted this contribution.", "fr": "La modération a accepté cette contribution."}


def decided_review(review: Review, case: Case, charter: Charter) -> Review:
    """The moderator's verdict and category replace the engine's, so that nobody publishes by a column that is stale."""
    standing = case.standing
    result = case.result.model_copy(update={"image_base64": case.results[FEATURE].image_base64})
    extra: dict[str, Cell] = {}
    if standing.category:
        extra["engine_category"], result.category = result.category, standing.category
        if case.run.feature != FEATURE:  # A table has the first feature's columns only.
            extra["category"] = standing.category
    if standing.decision:
        result.verdict = standing.decision
        result.violations = [
            in_language(charter.rules[ground].description, case.language) for ground in standing.grounds
        ]
        told = (_ACCEPTED if standing.decision == "accept" else VERDICTS["reject"])[case.language]
        result.reasoning = " ".join([told, *result.violations])
        extra |= {
            "decision": standing.decision,
            "engine_verdict": case.contribution.verdict,
            "decided_by": standing.decided_by,
            "decided_at": standing.decided_at and standing.decided_at.isoformat(timespec="seconds"),
            "grounds": ", ".join(standing.grounds),
            "statement_of_reasons": standing.statement and redacted(standing.statement, case, charter),
        }
    return replace(review, results=case.results | {FEATURE: result}, extra=extra)
