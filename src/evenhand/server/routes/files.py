"""A file in as a batch, and its reviewed file out."""

from itertools import islice
from typing import Annotated, Literal

from fastapi import HTTPException, Query, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import Field

from evenhand.core.document import Document
from evenhand.documents.options import ChoiceError
from evenhand.documents.rows import text_of
from evenhand.render.review import WriteOptions
from evenhand.server.exports import MEDIA_TYPES, reviewed_file
from evenhand.server.files import file_name, opened
from evenhand.server.lookup import find_batch
from evenhand.server.routing import Client, IdempotencyKey, Served, keyed_router
from evenhand.server.schemas import MULTIPART, BatchView, FeatureName, FileChoices, Given, Shown
from evenhand.server.service import Service
from evenhand.server.submission import Submission, check_size
from evenhand.store.models import Upload

_PREVIEW_ROWS = 10
_PREVIEW_CHARACTERS = 500
# A workbook is compressed, and one string can fill every row.
_MOST_GROWTH = 4

router = keyed_router("batches", "/v1/batches")


class Columns(Given):
    """Each is worked out from the headers when it is not given."""

    sheet: str | None = None
    text_column: str | None = None
    title_column: str | None = None
    id_column: str | None = None
    category_column: str | None = None

    def chosen(self) -> dict[str, str | None]:
        return self.model_dump(include=set(Columns.model_fields))


class FileBatchRequest(FileChoices, Columns):
    features: list[FeatureName] = Field(min_length=1)
    """Repeat the field for each. The first gives `result`, the rest `other_results`."""


class PreviewRequest(Columns):
    file: UploadFile


class Question(Shown):
    """What must be chosen before the file can be read."""

    message: str
    option: str
    candidates: list[str]


class Preview(Shown):
    columns: list[str] = Field(default_factory=list)
    """Empty for a file that is not a table."""
    roles: dict[str, str] = Field(default_factory=dict)
    """From a column to what it is read as: id, title, text, category or lang."""
    rows: list[list[str]] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    question: Question | None = None


@router.post("/preview")
def preview_file(request: Annotated[PreviewRequest, MULTIPART], service: Served) -> Preview:
    """How a file would be read, with its first rows. Nothing is stored."""
    content, name = request.file.file.read(), file_name(request.file)
    notes: list[str] = []
    try:
        with opened(service.engine, content, name, request.chosen(), notes.append) as sources:
            first = [source for source in islice(sources, _PREVIEW_ROWS) if source.cells]
    except ChoiceError as error:
        return Preview(question=Question(message=str(error), option=error.option, candidates=list(error.candidates)))
    columns = list(dict.fromkeys(column for source in first for column in source.cells))
    return Preview(
        columns=columns,
        roles={column: role for source in first for column, role in source.roles.items()},
        rows=[[text_of(source.cells.get(column))[:_PREVIEW_CHARACTERS] for column in columns] for source in first],
        notes=notes,
    )


@router.post("/upload", status_code=202)
async def start_file_batch(
    request: Annotated[FileBatchRequest, MULTIPART], service: Served, caller: Client, key: IdempotencyKey = None
) -> BatchView:
    """Each row of a table is an item, and any other file is one. A broken row fails alone."""
    plan = await service.planner.plan(request.features, request.parsed_options(), request.charter)
    upload, name = Upload(reading=request.chosen(), content=await request.file.read()), file_name(request.file)
    documents, notes = await run_in_threadpool(_documents, service, upload, name)
    items = [(plan, document) for document in documents]
    submission = Submission(caller.id, items, name=name, upload=upload, notes=notes, idempotency_key=key)
    return BatchView.model_validate(await service.submit(submission))


@router.get(
    "/{batch_id}/file",
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
)
def get_reviewed_file(
    batch_id: str,
    service: Served,
    caller: Client,
    output_format: Annotated[
        Literal["csv", "tsv", "xlsx", "docx", "json", "jsonl", "html"] | None, Query(alias="format")
    ] = None,
    delimiter: Literal[";", ","] = ";",
    drop_column: Annotated[list[str] | None, Query(description="A column of the file to leave out.")] = None,
) -> Response:
    """The batch's rows with their results, by default in the format that came in. 409 until it is finished."""
    with service.database.read() as session:
        batch = find_batch(session, caller, batch_id)
    return reviewed_file(service, batch, output_format, WriteOptions(drop_column or (), delimiter))


def _documents(service: Service, upload: Upload, name: str) -> tuple[list[Document], list[str]]:
    documents: list[Document] = []
    notes: list[str] = []
    room = most = _MOST_GROWTH * service.settings.max_upload_bytes
    with opened(service.engine, upload.content, name, upload.reading, notes.append) as sources:
        for source in sources:
            documents.append(source.document)
            check_size(len(documents), service.settings)
            room -= len(source.document.text) + len(source.document.title)
            if room < 0:
                raise HTTPException(413, f"the file holds over {most:,} characters (EVENHAND_MAX_UPLOAD_BYTES)")
    return documents, notes
