"""Scores texts for Perspective's and OpenAI's callers: locally, and with nothing stored or cached."""

from collections.abc import Sequence

from evenhand.core.document import Document
from evenhand.features.charter.result import ValidationResult
from evenhand.jobs.review import Plan
from evenhand.server.gatherer import Ticket
from evenhand.server.planning import LOCAL_ONLY
from evenhand.server.service import Service


async def score(service: Service, texts: Sequence[str], lang: str | None = None) -> list[ValidationResult]:
    # The charter that the server started with, so that these calls outlast the database.
    plan = Plan([("validate", LOCAL_ONLY)], service.engine.charter)
    results = await service.gatherer.review(Ticket(plan, [Document(text, lang=lang) for text in texts], owner=None))
    return [ValidationResult.model_validate(result) for result in results]
