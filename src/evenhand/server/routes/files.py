"""A file in as a batch, and its reviewed file out."""

from typing import Annotated

from fastapi import Query, Response, UploadFile
from pydantic import Field

from evenhand.documents.preview import preview
from evenhand.render.review import WriteOptions
from evenhand.server.files.downloads import MEDIA_TYPES, Delimiter, ReviewFormat, sends_file
from evenhand.server.files.reviewed import batch_file
from evenhand.server.files.uploads import file_name, on_disk, personal_columns, read_batch, read_options
from evenhand.server.lookup import find_batch
from evenhand.server.routing import Client, IdempotencyKey, Served, keyed_router
from evenhand.server.schemas import MULTIPART, BatchView, FeatureName, FileChoices, Given, Shown
from evenhand.server.submission import Submission
from evenhand.store.models import Upload

router = keyed_router("batches", "/v1/batches")


class Columns(Given):
    """Each is worked out from the headers when it is not given. `-` says that there is no title, id or category."""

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


class FilePreview(Shown):
    columns: list[str]
    """Empty for a file that is one text."""
    rows: list[list[str]]
    guessed: dict[str, str]
    """The column of each role that has one: id, title, text, category, lang."""
    personal_columns: list[str]
    """Those that look personal and would not be masked."""
    sheets: list[str]
    problem: str | None
    """Why the file cannot be read until `option` is set to one of `candidates`."""
    option: str | None
    candidates: list[str]


@router.post("/preview")
def preview_file(request: Annotated[PreviewRequest, MULTIPART], service: Served) -> FilePreview:
    """How a file would be read, with its first rows. Nothing is stored."""
    name = file_name(request.file)
    with on_disk(request.file.file.read(), name) as path:
        shown = preview(path, read_options(service.engine, request.chosen()), name)
    return FilePreview(**vars(shown), personal_columns=personal_columns(shown))


@router.post("/upload", status_code=202)
async def start_file_batch(
    request: Annotated[FileBatchRequest, MULTIPART], service: Served, caller: Client, key: IdempotencyKey = None
) -> BatchView:
    """Each row of a table is an item, and any other file is one. A broken row fails alone."""
    plan = await service.planner.plan(request.features, request.parsed_options(), request.charter)
    upload, name = Upload(reading=request.chosen(), content=await request.file.read()), file_name(request.file)
    contents = await service.gatherer.read(read_batch, upload.content, name, upload.reading, service.engine)
    submission = Submission(
        caller.id,
        [(plan, document) for document in contents.documents],
        name=name,
        upload=upload,
        notes=contents.notes,
        columns=list(contents.columns),
        personal_columns=contents.personal_columns,
        idempotency_key=key,
    )
    return BatchView.of(await service.submit(submission), caller)


@router.get("/{batch_id}/file", **sends_file(*MEDIA_TYPES))
def get_reviewed_file(
    batch_id: str,
    service: Served,
    caller: Client,
    output_format: Annotated[ReviewFormat | None, Query(alias="format")] = None,
    delimiter: Delimiter = ";",
    drop_column: Annotated[list[str] | None, Query(description="A column of the file to leave out.")] = None,
) -> Response:
    """Its rows with results and decisions, by default in the format that came in. 409 until it is finished."""
    with service.database.read() as session:
        batch = find_batch(session, caller, batch_id)
    return batch_file(service, batch, output_format, WriteOptions(drop_column or (), delimiter))
