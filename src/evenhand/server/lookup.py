"""Finds a run or a batch for a caller. Another client's is answered like one that does not exist."""

from typing import Any

import sqlalchemy as sa
from fastapi import HTTPException
from sqlalchemy.orm import Session, undefer

from evenhand.server.access import Caller
from evenhand.store.models import Batch, Run


def find_run(session: Session, caller: Caller, run_id: str, *, with_image: bool = False) -> Run:
    run = session.get(Run, run_id, options=[undefer(Run.image)] if with_image else [])
    if run is None or not caller.sees(run.owner):
        raise HTTPException(404, "there is no such run")
    return run


def find_batch(session: Session, caller: Caller, batch_id: str) -> Batch:
    batch = session.get(Batch, batch_id)
    if batch is None or batch.single or not caller.sees(batch.owner):
        raise HTTPException(404, "there is no such batch")
    return batch


def check_finished(batch: Batch) -> None:
    if not batch.finished_at:
        raise HTTPException(409, f"the batch is not finished: {batch.completed:,} of {batch.total:,} items are done")


def visible_to(caller: Caller, table: type[Run] | type[Batch]) -> sa.ColumnElement[Any]:
    return sa.true() if caller.has("moderator") else table.owner == caller.id
