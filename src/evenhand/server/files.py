"""Reads an uploaded file into documents."""

from itertools import islice
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.settings import Settings
from evenhand.documents.reading import read_file


def file_name(file: UploadFile) -> str:
    """A label only: nothing is ever opened by it."""
    return PureWindowsPath(file.filename or "").name[-200:] or "upload"


def read_upload(content: bytes, name: str, settings: Settings, most: int) -> list[Document]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload.jsonl" if name.endswith(".jsonl") else "upload")
        path.write_bytes(content)
        return list(islice(read_file(path, settings.max_text_bytes), most + 1))


def read_single(file: UploadFile, settings: Settings) -> Document:
    documents = read_upload(file.file.read(), file_name(file), settings, 1)
    if len(documents) != 1:
        raise InputError("that file does not hold exactly one document: send a table to /v1/batches/upload")
    return documents[0]
