"""Decisions in files: in a batch's reviewed file, as what is to be published, as labelled rows, and as the log."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from fastapi import HTTPException
from sqlalchemy.orm import Session

from evenhand.core.charter import Charter, in_language
from evenhand.core.document import Document
from evenhand.core.errors import ToolUnavailableError
from evenhand.core.result import Result
from evenhand.core.source import Cell, Source
from evenhand.features.charter.wording import VERDICTS
from evenhand.render.publishing import publishable
from evenhand.render.review import Review
from evenhand.render.view import view_of
from evenhand.server.moderation.cases import Case, cases_where, find_cases
from evenhand.server.moderation.masks import MASKING
from evenhand.server.moderation.schemas import LogEntry, LogLine
from evenhand.server.moderation.statement import redacted
from evenhand.server.service import Service
from evenhand.store.database import Database
from evenhand.store.models import Batch, Run
from evenhand.store.queue.arrival import FEATURE
from evenhand.store.queue.models import Contribution, Entry

LABELLED_COLUMNS = ("id", "title", "text", "lang", "category", "flag", "types")
LOG_COLUMNS = (
    *("created_at", "moderator", "key_id", "action_id", "undoes", "changes", "batch_id", "number", "run_id"),
    *("engine_verdict", "decision", "category", "grounds", "evenhand", "model", "rules", "charter", "prompt"),
)
MOST_MASKED_LATE = 1000

_TRANSLATED = ("translated_title", "translated_text")
_PAGE_ROWS = 500
_EXCERPT = 120
_ACCEPTED = {"en": "A moderator accepted this contribution.", "fr": "La modération a accepté cette contribution."}
_PUBLISHABLE = (Contribution.decision == "accept") | (Contribution.decision.is_(None) & ~Contribution.needs_person)


def decided_review(review: Review, case: Case, charter: Charter) -> Review:
    """The moderator's verdict and category replace the engine's, so that nobody publishes by a column that is stale."""
    standing, result = (
        case.standing,
        case.result.model_copy(update={"image_base64": case.results[FEATURE].image_base64}),
    )
    extra: dict[str, Cell] = {}
    if standing.category:
        extra["engine_category"], result.category = result.category, standing.category
    if standing.decision:
        language = "fr" if result.metadata.language == "fr" else "en"
        result.verdict = standing.decision
        result.violations = [in_language(charter.rules[ground].description, language) for ground in standing.grounds]
        told = (_ACCEPTED if standing.decision == "accept" else VERDICTS["reject"])[language]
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


def published_columns(batch: Batch) -> list[str]:
    """A translation is among them only if it was made from the masked text."""
    translated = MASKING in batch.features and "translate" in batch.features[1:]
    return ["number", "id", "title", "text", "category", "language", *(_TRANSLATED if translated else ())]


def published_rows(service: Service, batch: Batch) -> Iterator[dict[str, Any]]:
    """What a moderator accepted, and what needed none. Always masked: here and now, if the batch did not mask."""
    with service.database.read() as session:
        wanted = sa.select(sa.func.count()).where(Contribution.batch_id == batch.id, _PUBLISHABLE)
        if MASKING not in batch.features and (session.scalar(wanted) or 0) > MOST_MASKED_LATE:
            raise HTTPException(409, f"to publish over {MOST_MASKED_LATE:,} items, send the batch with {MASKING} too")
    for cases in _pages(service.database, batch, _PUBLISHABLE):
        late = _masked_late(service, [case for case in cases if not case.masked])
        for case in cases:
            results = case.results | ({MASKING: late[case.run.id]} if case.run.id in late else {})
            if (text := publishable(results, "text")) is None:
                continue
            view = view_of(Review(Source(Document()), results))
            yield {
                "number": case.run.position + 1,
                "id": None if _is_personal(view.id, batch) else view.id,
                "title": publishable(results, "title"),
                "text": text,
                "category": case.contribution.category,
                "language": case.contribution.language,
                **{name: view.columns.get(name) for name in _TRANSLATED},
            }


def _is_personal(given_id: str | int | None, batch: Batch) -> bool:
    """A whole file's id is its name, and an e-mail address can serve as a row's."""
    return isinstance(given_id, str) and ("@" in given_id or (batch.has_file and not batch.columns))


def _masked_late(service: Service, cases: Sequence[Case]) -> dict[str, Result]:
    if not cases:
        return {}
    documents = [case.document for case in cases]
    results = list(service.engine.run(MASKING, documents, charter=cases[0].charter(service.database), provider="none"))
    if partial := next((result for result in results if result.status == "partial"), None):
        raise ToolUnavailableError(f"names cannot be masked: {'; '.join(partial.errors)}")
    return {case.run.id: result for case, result in zip(cases, results, strict=True)}


def labelled_rows(database: Database, batches: Sequence[Batch]) -> Iterator[dict[str, Any]]:
    """As `evenhand evaluate` reads them. They have the original words, since those are what the engine is given."""
    for batch in batches:
        for cases in _pages(database, batch, Contribution.decision.is_not(None)):
            for case in (case for case in cases if case.contribution.verdict != "failed"):
                yield {
                    "id": case.run.id,
                    "title": case.result.title,
                    "text": case.result.text,
                    "lang": case.run.document["lang"],
                    "category": case.contribution.category,
                    "flag": case.standing.decision == "reject",
                    "types": ", ".join(case.standing.grounds),
                }


def log_lines(session: Session, entries: Sequence[Entry]) -> list[LogLine]:
    cases = {case.run.id: case for case in find_cases(session, {entry.run_id for entry in entries})}
    return [
        LogLine(
            **dict(LogEntry.model_validate(entry)),
            batch_id=case.contribution.batch_id,
            position=case.run.position,
            verdict=case.contribution.verdict,
            excerpt=case.opening[:_EXCERPT],
        )
        for entry in entries
        if (case := cases.get(entry.run_id))
    ]


def log_rows(database: Database, *conditions: sa.ColumnElement[bool]) -> Iterator[dict[str, Any]]:
    """Oldest first, with no word of a contribution or a statement."""
    query = sa.select(Entry, Contribution).join(Contribution, Contribution.run_id == Entry.run_id).where(*conditions)
    last = 0
    while True:
        with database.read() as session:
            rows = session.execute(query.where(Entry.id > last).order_by(Entry.id).limit(_PAGE_ROWS)).all()
        if not rows:
            return
        for entry, contribution in rows:
            last = entry.id
            yield {
                **{name: getattr(entry, name) for name in LOG_COLUMNS if hasattr(entry, name)},
                **entry.versions,
                "created_at": entry.created_at.isoformat(timespec="seconds"),
                "changes": ", ".join(entry.changes),
                "grounds": ", ".join(entry.grounds),
                "batch_id": contribution.batch_id,
                "number": contribution.position + 1,
                "engine_verdict": contribution.verdict,
            }


def _pages(database: Database, batch: Batch, *conditions: sa.ColumnElement[bool]) -> Iterator[list[Case]]:
    for start in range(0, batch.total, _PAGE_ROWS):
        among = (Run.batch_id == batch.id, Run.position.between(start, start + _PAGE_ROWS - 1))
        with database.read() as session:
            cases = cases_where(session, *among, *conditions)
        yield cases
