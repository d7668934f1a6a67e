"""A picture file in: one document, or one for each page of a TIFF."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.source import Source
from evenhand.documents.options import ReadOptions, check_size

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".tif", ".tiff", ".bmp", ".heic", ".heif")

_SIGNATURE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]|BM.{4}\0{4}|.{4}ftyp(?:hei[cx]|mif1)",
    re.DOTALL,
)
# A page must be decoded to be cut out, and a reader has no settings.
_MAX_PAGE_PIXELS = 80_000_000


def is_picture(first_bytes: bytes) -> bool:
    return bool(_SIGNATURE.match(first_bytes))


def read(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    from evenhand.documents import pictures

    check_size(path, name, pictures.MAX_PICTURE_BYTES)
    data = path.read_bytes()
    try:
        with pictures.opened(data) as image:
            pages = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        if pages == 1:
            yield Source(Document(image=data, id=name))
            return
        for page in range(pages):
            with pictures.opened(data) as image, io.BytesIO() as png:
                image.seek(page)
                pictures.check_size(image, _MAX_PAGE_PIXELS)
                pictures.flattened(image).save(png, "PNG", compress_level=1)
                document = Document(image=png.getvalue(), id=f"{name}, page {page + 1}")
            yield Source(document)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
