"""Past decisions, as the log and as labelled rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.server.moderation.cases import find_cases, pages_of_cases
from evenhand.server.moderation.schemas import LogEntry, LogLine
from evenhand.store.database import Database
from evenhand.store.models import Batch
from evenhand.store.queue.models import Contribution, Entry

LABELLED_COLUMNS = ("id", "title", "text", "lang", "category", "flag", "types")
LOG_COLUMNS = (
    *("created_at", "moderator", "key_id", "action_id", "undoes", "changes", "batch_id", "number", "run_id"),
    *("engine_verdict", "decision", "category", "grounds", "evenhand", "model", "rules", "charter", "prompt"),
)
_PAGE_ROWS = 500
_EXCERPT = 120


def labelled_rows(database: Database, batches: Sequence[Batch]) -> Iterator[dict[str, Any]]:
    """As `evenhand evaluate` reads them. They have the original words, since those are what the engine is given."""
    for batch in batches:
        for cases in pages_of_cases(database, batch, Contribution.decision.is_not(None)):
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
