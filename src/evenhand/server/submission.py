"""Stores work for the workers, once however often it is sent."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import HTTPException
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.settings import Settings
from evenhand.jobs.review import Plan, new_id
from evenhand.server.errors import BusyError
from evenhand.store import batches
from evenhand.store.database import Database
from evenhand.store.models import Batch, CharterVersion, Origin, Upload
from evenhand.store.runs import add_runs
from evenhand.store.summary import document_columns


@dataclass(frozen=True)
class Submission:
    owner: str
    items: Sequence[tuple[Plan, Document]]
    origin: Origin = "evenhand"
    single: bool = False
    name: str = ""
    upload: Upload | None = None
    notes: Sequence[str] = ()
    columns: Sequence[str] = ()
    personal_columns: Sequence[str] = ()
    idempotency_key: str | None = None

    def fingerprint(self) -> str:
        digest = hashlib.sha256(ascii((self.single, self.name)).encode())
        for plan, document in self.items:
            digest.update(ascii((plan.steps, plan.charter.name, document)).encode())
        return digest.hexdigest()


def check_size(count: int, settings: Settings) -> None:
    if count > settings.max_batch_items:
        raise HTTPException(413, f"a batch is limited to {settings.max_batch_items:,} items (EVENHAND_MAX_BATCH_ITEMS)")


def submit(database: Database, settings: Settings, submission: Submission) -> Batch:
    """Returns once the batch and all its documents are committed."""
    check_size(len(submission.items), settings)
    if not submission.items:
        raise InputError("there is nothing to review")
    batch = _batch(submission)
    rows = [_row(batch, submission, position) for position in range(batch.total)]
    try:
        with database.write() as session:
            if earlier := _earlier(session, batch):
                return earlier
            if (queued := batches.queued_items(session)) and queued + batch.total > settings.max_queued_items:
                raise BusyError("too many documents are waiting in batches", 30)
            batch.charter = session.get_one(CharterVersion, submission.items[0][0].charter_id).name
            session.add(batch)
            session.flush()
            add_runs(session, rows)
            if submission.upload:
                submission.upload.batch_id = batch.id
                session.add(submission.upload)
    except IntegrityError:  # The retry arrived while the first was still being stored.
        with database.read() as session:
            if earlier := _earlier(session, batch):
                return earlier
        raise
    return batch


def _batch(submission: Submission) -> Batch:
    return Batch(
        id=new_id(),
        owner=submission.owner,
        single=submission.single,
        name=submission.name,
        features=list(dict.fromkeys(feature for plan, _ in submission.items for feature, _ in plan.steps)),
        total=len(submission.items),
        columns=list(submission.columns),
        personal_columns=list(submission.personal_columns),
        notes=list(submission.notes),
        has_file=submission.upload is not None,
        idempotency_key=submission.idempotency_key,
        fingerprint=submission.idempotency_key and submission.fingerprint(),
    )


def _row(batch: Batch, submission: Submission, position: int) -> dict[str, Any]:
    plan, document = submission.items[position]
    return {
        "id": batch.id if batch.single else new_id(),
        "batch_id": batch.id,
        "position": position,
        "single": batch.single,
        "owner": batch.owner,
        "origin": submission.origin,
        "feature": plan.feature,
        "steps": plan.steps,
        "charter_id": plan.charter_id,
        "trace_id": batch.id if batch.single else None,
        **document_columns(document),
    }


def _earlier(session: Session, batch: Batch) -> Batch | None:
    if not batch.idempotency_key:
        return None
    earlier = batches.by_idempotency_key(session, batch.owner, batch.idempotency_key)
    if earlier and earlier.fingerprint != batch.fingerprint:
        raise HTTPException(409, "that Idempotency-Key came with a different request before")
    return earlier
