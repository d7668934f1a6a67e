"""A contribution with all that is known of it: its run, its charter and what moderators have settled."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import sqlalchemy as sa
from fastapi import HTTPException
from sqlalchemy.orm import Session

from evenhand.core.charter import Charter
from evenhand.core.document import Document
from evenhand.core.result import Result
from evenhand.features.charter.result import ValidationResult
from evenhand.jobs.charters import stored_charter
from evenhand.render.publishing import Masked
from evenhand.server.moderation.masks import MASKING, masking_of, with_masks
from evenhand.server.moderation.schemas import Duplicates, Language, LogEntry, QueueItem, Standing
from evenhand.store.database import Database
from evenhand.store.models import Batch, CharterVersion, Run
from evenhand.store.queue.arrival import FEATURE
from evenhand.store.queue.listing import groups
from evenhand.store.queue.log import IS_LATEST
from evenhand.store.queue.models import Contribution, Entry
from evenhand.store.summary import stored_results

GONE = "there is no such contribution: it may have been deleted"
_PAGE_ROWS = 500


@dataclass
class Case:
    contribution: Contribution
    run: Run
    standing: Standing
    latest: Entry | None

    @cached_property
    def engine_results(self) -> dict[str, Result]:
        return stored_results(self.run)

    @property
    def result(self) -> ValidationResult:
        return cast(ValidationResult, self.engine_results[FEATURE])

    @cached_property
    def results(self) -> dict[str, Result]:
        """With the moderator's masks, if there are any."""
        masks = self.standing.masks
        return self.engine_results if masks is None else with_masks(self.engine_results, self.result, masks)

    @cached_property
    def masked(self) -> Masked | None:
        masking = self.results.get(MASKING)
        return Masked(masking, self.result.findings) if masking and masking.status != "failed" else None

    @property
    def opening(self) -> str:
        """Its title or else its text, masked if it is."""
        fields = self.masked.fields if self.masked else self.result.fields
        return fields["title"].strip() or fields["text"].strip()

    @property
    def language(self) -> Language:
        """The one in which to write to its author."""
        return "fr" if self.contribution.language == "fr" else "en"

    @property
    def document(self) -> Document:
        """Its words, even if they came in a picture."""
        return Document(self.result.text, self.result.title, self.result.id, lang=self.run.document["lang"])

    def charter(self, database: Database) -> Charter:
        """The version that it was reviewed with."""
        return stored_charter(database, self.run.charter_id)


def cases_where(session: Session, *conditions: sa.ColumnElement[bool]) -> list[Case]:
    """In the order of their batch."""
    query = sa.select(Contribution, Run, Entry).join(Run, Run.id == Contribution.run_id).outerjoin(Entry, IS_LATEST)
    rows = session.execute(query.where(*conditions).order_by(Run.position))
    return [Case(each, run, Standing.model_validate(entry or {}), entry) for each, run, entry in rows]


def pages_of_cases(database: Database, batch: Batch, *conditions: sa.ColumnElement[bool]) -> Iterator[list[Case]]:
    for start in range(0, batch.total, _PAGE_ROWS):
        among = (Run.batch_id == batch.id, Run.position.between(start, start + _PAGE_ROWS - 1))
        with database.read() as session:
            cases = cases_where(session, *among, *conditions)
        yield cases


def find_cases(session: Session, run_ids: Collection[str]) -> list[Case]:
    """In the order asked for, without those that have been deleted."""
    found = {case.run.id: case for case in cases_where(session, Contribution.run_id.in_(run_ids))}
    return [found[run_id] for run_id in run_ids if run_id in found]


def find_case(session: Session, run_id: str) -> Case:
    if found := find_cases(session, [run_id]):
        return found[0]
    raise HTTPException(404, GONE)


def queue_items(session: Session, cases: Sequence[Case]) -> list[QueueItem]:
    known = groups(session, {case.contribution.group_id for case in cases})
    query = sa.select(CharterVersion.id, CharterVersion.name, CharterVersion.number)
    charters = {
        row.id: row for row in session.execute(query.where(CharterVersion.id.in_({c.run.charter_id for c in cases})))
    }

    def item(case: Case) -> QueueItem:
        each, charter = case.contribution, charters[case.run.charter_id]
        sizes, revision = known.get(each.group_id, ({}, 0))
        return QueueItem(
            id=each.run_id,
            batch_id=each.batch_id,
            position=each.position,
            revision=each.revision,
            received_at=case.run.created_at,
            charter=charter.name,
            charter_number=charter.number,
            verdict=each.verdict,
            needs_person=each.needs_person,
            category=each.category,
            language=each.language,
            group=Duplicates(id=each.group_id, size=sizes.get(each.decision, 1), revision=revision),
            result=case.result,
            masking=masking_of(case.results, mended=case.standing.masks is not None)
            if MASKING in case.results
            else None,
            latest=LogEntry.model_validate(case.latest) if case.latest else None,
        )

    return [item(case) for case in cases]
