"""The rows of a batch that can be published, with nothing that cannot."""

from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from fastapi import HTTPException

from evenhand.core.document import Document
from evenhand.core.errors import ToolUnavailableError
from evenhand.core.result import Result
from evenhand.core.source import Source
from evenhand.render.publishing import publishable
from evenhand.render.review import Review
from evenhand.render.view import view_of
from evenhand.server.moderation.cases import Case, pages_of_cases
from evenhand.server.moderation.masks import MASKING
from evenhand.server.service import Service
from evenhand.store.models import Batch, Upload
from evenhand.store.queue.models import Contribution

MOST_MASKED_LATE = 1000
_TRANSLATED = ("translated_title", "translated_text")
_PUBLISHABLE = (Contribution.decision == "accept") | (Contribution.decision.is_(None) & ~Contribution.needs_person)


def published_columns(batch: Batch) -> list[str]:
    """A translation is among them only if it was made from the masked text."""
    translated = MASKING in batch.features and "translate" in batch.features[1:]
    return ["number", "id", "title", "text", "category", "language", *(_TRANSLATED if translated else ())]


def published_rows(service: Service, batch: Batch) -> Iterator[dict[str, Any]]:
    """What a moderator accepted, and what needed none. Always masked: here and now, if the batch did not mask."""
    with service.database.read() as session:
        reading = session.scalar(sa.select(Upload.reading).where(Upload.batch_id == batch.id)) or {}
        wanted = sa.select(sa.func.count()).where(Contribution.batch_id == batch.id, _PUBLISHABLE)
        if MASKING not in batch.features and (session.scalar(wanted) or 0) > MOST_MASKED_LATE:
            raise HTTPException(409, f"to publish over {MOST_MASKED_LATE:,} items, send the batch with {MASKING} too")
    # A whole file's id is its name, and an author's name or address can serve as a row's.
    hides_ids = batch.has_file and (not batch.columns or reading.get("id_column") in batch.personal_columns)
    for cases in pages_of_cases(service.database, batch, _PUBLISHABLE):
        late = _masked_late(service, [case for case in cases if not case.masked])
        for case in cases:
            results = case.results | ({MASKING: late[case.run.id]} if case.run.id in late else {})
            if (text := publishable(results, "text")) is None:
                continue
            view = view_of(Review(Source(Document()), results))
            yield {
                "number": case.run.position + 1,
                "id": None if hides_ids or "@" in str(view.id) else view.id,
                "title": publishable(results, "title"),
                "text": text,
                "category": case.contribution.category,
                "language": case.contribution.language,
                **{name: view.columns.get(name) for name in _TRANSLATED},
            }


def _masked_late(service: Service, cases: Sequence[Case]) -> dict[str, Result]:
    if not cases:
        return {}
    documents = [case.document for case in cases]
    results = list(service.engine.run(MASKING, documents, charter=cases[0].charter(service.database), provider="none"))
    if partial := next((result for result in results if result.status == "partial"), None):
        raise ToolUnavailableError(f"names cannot be masked: {'; '.join(partial.errors)}")
    return {case.run.id: result for case, result in zip(cases, results, strict=True)}
