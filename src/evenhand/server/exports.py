"""Writes a batch's reviewed file, with the user's own rows and columns."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import sqlalchemy as sa
from fastapi import HTTPException, Response
from sqlalchemy.orm import undefer

from evenhand.core.source import Source
from evenhand.render.review import Review, WriteOptions
from evenhand.render.writing import write_reviews
from evenhand.server.downloads import MEDIA_TYPES, download
from evenhand.server.files import opened, read_options
from evenhand.server.moderation.cases import cases_where
from evenhand.server.moderation.exports import decided_review
from evenhand.server.service import Service
from evenhand.store.models import Batch, Run, Upload
from evenhand.store.queue.models import Entry
from evenhand.store.summary import failed_results, stored_document, stored_results

_SAME_KIND = {f".{name}": name for name in MEDIA_TYPES} | dict.fromkeys((".xls", ".xlsm", ".ods"), "xlsx")
_PAGE_ROWS = 500


def reviewed_file(service: Service, batch: Batch, output_format: str | None, options: WriteOptions) -> Response:
    """By default in the format that came in, where that can hold a review."""
    if not batch.finished_at:
        raise HTTPException(409, f"the batch is not finished: {batch.completed:,} of {batch.total:,} items are done")
    given = Path(batch.name or "batch")
    chosen = output_format or (_SAME_KIND.get(given.suffix.lower(), "html") if batch.has_file else "xlsx")

    def write(body: IO[bytes]) -> None:
        with TemporaryDirectory(prefix="evenhand-") as folder, _sources(service, batch) as sources:
            output = Path(folder, f"reviewed.{chosen}")
            write_reviews(batch.features[0], _reviews(service, batch, sources), output, chosen, options)
            with output.open("rb") as written:
                shutil.copyfileobj(written, body)

    return download(f"{given.stem}-reviewed", chosen, write)


@contextmanager
def _sources(service: Service, batch: Batch) -> Iterator[Iterator[Source] | None]:
    with service.database.read() as session:
        upload = session.get(Upload, batch.id)
    if upload is None or batch.name.lower().endswith(".pdf"):  # It has no cells to give back, and may need OCR.
        yield None
    else:
        with opened(upload.content, batch.name, read_options(service.engine, upload.reading)) as sources:
            yield sources


def _reviews(service: Service, batch: Batch, sources: Iterator[Source] | None) -> Iterator[Review]:
    query = sa.select(Run).options(undefer(Run.image)).where(Run.batch_id == batch.id).order_by(Run.position)
    for start in range(0, batch.total, _PAGE_ROWS):
        with service.database.read() as session:
            runs = session.scalars(query.where(Run.position >= start).limit(_PAGE_ROWS)).all()
            moderated = cases_where(session, Entry.run_id.in_([run.id for run in runs]))
        if not runs:
            raise HTTPException(404, "the batch has just been deleted")
        cases = {case.run.id: case for case in moderated}
        for run in runs:
            review, case = _review(run, sources), cases.get(run.id)
            yield decided_review(review, case, case.charter(service.database)) if case else review


def _review(run: Run, sources: Iterator[Source] | None) -> Review:
    document = stored_document(run)
    source = Source(document) if sources is None else next(sources, None)
    if source is None or source.document.id != document.id:
        raise HTTPException(409, "this release reads the file differently: upload it again, or use the paged results")
    results = stored_results(run) or failed_results(run, "the batch was cancelled before this item")
    return Review(replace(source, document=document), results)
