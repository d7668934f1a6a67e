"""Writes a batch's reviewed file, with the user's own rows and columns."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from urllib.parse import quote

import sqlalchemy as sa
from fastapi import HTTPException
from fastapi.responses import StreamingResponse
from sqlalchemy.orm import undefer
from starlette.background import BackgroundTask

from evenhand.core.source import Source
from evenhand.render.formats import FORMATS
from evenhand.render.review import Review, WriteOptions
from evenhand.render.writing import write_reviews
from evenhand.server.files import opened, read_options
from evenhand.server.service import Service
from evenhand.store.models import Batch, Run, Upload
from evenhand.store.summary import failed_results, stored_document, stored_results

MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "html": "text/html",
}
_SAME_KIND = {f".{name}": name for name in MEDIA_TYPES} | dict.fromkeys((".xls", ".xlsm", ".ods"), "xlsx")
_PAGE_ROWS = 500
_CHUNK_BYTES = 2**18


def reviewed_file(
    service: Service,
    batch: Batch,
    output_format: str | None,
    options: WriteOptions,
    amend: Callable[[Run, Review], Review] = lambda run, review: review,
) -> StreamingResponse:
    """By default in the format that came in, where that can hold a review. `amend` can add to each row."""
    if not batch.finished_at:
        raise HTTPException(409, f"the batch is not finished: {batch.completed:,} of {batch.total:,} items are done")
    given = Path(batch.name or "batch")
    output_format = output_format or (_SAME_KIND.get(given.suffix.lower(), "html") if batch.has_file else "xlsx")
    suffix = FORMATS[output_format].suffixes[0]
    with ExitStack() as on_failure:
        body = on_failure.enter_context(TemporaryFile())
        with TemporaryDirectory(prefix="evenhand-") as folder, _sources(service, batch) as sources:
            reviews = (amend(run, _review(run, sources)) for run in _runs(service, batch))
            output = Path(folder, f"reviewed{suffix}")
            write_reviews(batch.features[0], reviews, output, output_format, options)
            with output.open("rb") as written:
                shutil.copyfileobj(written, body)
        on_failure.pop_all()
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(f'{given.stem}-reviewed{suffix}', safe='')}",
        "Content-Length": str(body.tell()),
    }
    body.seek(0)
    chunks = iter(partial(body.read, _CHUNK_BYTES), b"")
    return StreamingResponse(chunks, 200, headers, MEDIA_TYPES[output_format], BackgroundTask(body.close))


@contextmanager
def _sources(service: Service, batch: Batch) -> Iterator[Iterator[Source] | None]:
    with service.database.read() as session:
        upload = session.get(Upload, batch.id)
    if upload is None or batch.name.lower().endswith(".pdf"):  # It has no cells to give back, and may need OCR.
        yield None
    else:
        with opened(upload.content, batch.name, read_options(service.engine, upload.reading)) as sources:
            yield sources


def _runs(service: Service, batch: Batch) -> Iterator[Run]:
    query = sa.select(Run).options(undefer(Run.image)).where(Run.batch_id == batch.id).order_by(Run.position)
    for start in range(0, batch.total, _PAGE_ROWS):
        with service.database.read() as session:
            runs = session.scalars(query.where(Run.position >= start).limit(_PAGE_ROWS)).all()
        if not runs:
            raise HTTPException(404, "the batch has just been deleted")
        yield from runs


def _review(run: Run, sources: Iterator[Source] | None) -> Review:
    document = stored_document(run)
    source = Source(document) if sources is None else next(sources, None)
    if source is None or source.document.id != document.id:
        raise HTTPException(409, "this release reads the file differently: upload it again, or use the paged results")
    results = stored_results(run) or failed_results(run, "the batch was cancelled before this item")
    return Review(replace(source, document=document), results)
