"""Sends a file that is written whole first, so that a failure gives an error and never half a file."""

import io
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, Annotated, Any, Literal
from urllib.parse import quote

from fastapi import Query
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask

from evenhand.render.delimited import write_rows

MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "html": "text/html",
}
ReviewFormat = Literal["csv", "tsv", "xlsx", "docx", "json", "jsonl", "html"]
RowsFormat = Annotated[Literal["csv", "jsonl"], Query(alias="format")]
Delimiter = Literal[";", ","]

_CHUNK_BYTES = 2**18


def sends_file(*formats: str) -> dict[str, Any]:
    """A route's keywords, for the OpenAPI document."""
    content: dict[str, Any] = {MEDIA_TYPES[name]: {} for name in formats}
    return {"response_class": StreamingResponse, "responses": {200: {"content": content}}}


def download(stem: str, output_format: str, write: Callable[[IO[bytes]], None]) -> StreamingResponse:
    with ExitStack() as on_failure:
        body = on_failure.enter_context(TemporaryFile())
        write(body)
        on_failure.pop_all()
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(f'{stem}.{output_format}', safe='')}",
        "Content-Length": str(body.tell()),
    }
    body.seek(0)
    chunks = iter(partial(body.read, _CHUNK_BYTES), b"")
    return StreamingResponse(chunks, 200, headers, MEDIA_TYPES[output_format], BackgroundTask(body.close))


def download_rows(
    stem: str, output_format: str, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], delimiter: str = ";"
) -> StreamingResponse:
    def write(body: IO[bytes]) -> None:
        stream = io.TextIOWrapper(body, "utf-8", newline="")
        if output_format == "csv":
            write_rows(chain([columns], ([*map(row.get, columns)] for row in rows)), stream, delimiter)
        else:
            stream.writelines(json.dumps({name: row.get(name) for name in columns}) + "\n" for row in rows)
        stream.detach()

    return download(stem, output_format, write)
