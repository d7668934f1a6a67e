"""Writes the reviewed file of a batch or a run, with the user's own rows, columns or layout."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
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
from evenhand.server.files.downloads import MEDIA_TYPES, download
from evenhand.server.files.uploads import opened, read_options
from evenhand.server.lookup import check_finished
from evenhand.server.moderation.amending import decided_review
from evenhand.server.moderation.cases import cases_where
from evenhand.server.service import Service
from evenhand.store.models import Batch, Run, Upload
from evenhand.store.queue.models import Entry
from evenhand.store.summary import failed_results, stored_document, stored_results

_SAME_KIND = {f".{name}": name for name in MEDIA_TYPES} | dict.fromkeys((".xls", ".xlsm", ".ods"), "xlsx")
_PAGE_ROWS = 500


def batch_file(service: Service, batch: Batch, output_format: str | None, options: WriteOptions) -> Response:
    """By default in the format that came in, where that can hold a review."""
    check_finished(batch)
    given = Path(batch.name or "batch")
    chosen = output_format or (_SAME_KIND.get(given.suffix.lower(), "html") if batch.has_file else "xlsx")
    # A feature's own layout, such as the risk register, has no place for another's results, masks or decisions.
    feature = batch.features[0] if len(batch.features) == 1 else ""
    with _sources(service, batch) as sources:
        return _file(given.stem, feature, _reviews(service, batch, sources), chosen, options)


def run_file(service: Service, run: Run, output_format: str) -> Response:
    if not run.single:
        raise HTTPException(409, f"it is an item of the batch {run.batch_id}, whose file it is in")
    if not run.finished_at:
        raise HTTPException(409, "the run is not finished")
    with service.database.read() as session:
        batch = session.get(Batch, run.id)
    with _sources(service, batch) if batch else nullcontext() as sources:
        stem = Path(batch.name).stem if batch and batch.name else run.feature
        return _file(stem, run.feature, [_review(run, sources)], output_format, WriteOptions())


def _file(stem: str, feature: str, reviews: Iterable[Review], output_format: str, options: WriteOptions) -> Response:
    def write(body: IO[bytes]) -> None:
        with TemporaryDirectory(prefix="evenhand-") as folder:
            output = Path(folder, f"reviewed.{output_format}")
            write_reviews(feature, reviews, output, output_format, options)
            with output.open("rb") as written:
                shutil.copyfileobj(written, body)

    return download(f"{stem}-reviewed", output_format, write)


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
