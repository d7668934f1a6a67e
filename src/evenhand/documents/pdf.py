"""PDF in, as one document."""

import io
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium

from evenhand.core.document import Document
from evenhand.core.errors import EvenhandError, InputError
from evenhand.core.source import Source
from evenhand.documents.archives import protected
from evenhand.documents.options import ReadOptions, check_size, too_long

MAX_PAGES = 2000
_SCAN_PIXELS = 2000
_STAMP_WORDS = 12
# A line that goes on in lower case was broken by the page, not by the author.
_WRAPPED = re.compile(r"(?<![.!?:\n])\n(?=[a-zà-öø-ÿœ])")
_PDFIUM = threading.Lock()  # It is not thread-safe, even on different files.


def read(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    check_size(path, name)
    texts: list[str] = []
    unread: list[str] = []
    warnings: dict[str, None] = {}
    size, picture = 0, None
    with _PDFIUM, closing(_opened(path, name)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise InputError(f"{name}: the file is over the limit of {MAX_PAGES:,} pages")
        for number in range(1, len(pdf) + 1):
            with closing(pdf[number - 1]) as page:
                text = _text_of(page)
                if _is_scan(page, text):
                    if len(pdf) == 1 and options.ocr and any(page.get_objects()):
                        picture = _picture_of(page)
                        break
                    seen, warning = _recognised(page, options)
                    warnings[warning] = None
                    unread += [] if seen else [f"page {number}"]
                    text = seen or text
            texts.append(text)
            if (size := size + len(text)) > options.max_text_bytes:
                raise InputError(too_long(name, options))
    if picture:  # A poster, most often: as a picture, its findings get boxes.
        yield Source(Document(image=picture, id=name))
        return
    text = _WRAPPED.sub(" ", "\n".join(filter(None, texts)))
    error = None if text else f"{name}: no page has any text. {' '.join(warnings)}".strip()
    yield Source(Document(text, id=name, error=error, not_checked=tuple(unread), warnings=tuple(warnings)))


def _opened(path: Path, name: str) -> Any:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise protected(name) from error
        raise


def _text_of(page: Any) -> str:
    with closing(page.get_textpage()) as characters:
        text = str(characters.get_text_range())
    # U+FFFE stands for the hyphen of a word that was cut at the end of a line.
    return "\n".join(line.strip() for line in text.replace("\ufffe", "").splitlines()).strip()


def _is_scan(page: Any, text: str) -> bool:
    """No text; or a picture over half the page, and only the few words of a page number or a scanner's stamp."""
    if not text or len(text.split()) > _STAMP_WORDS:
        return not text
    width, height = page.get_size()
    boxes = (picture.get_bounds() for picture in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    return bool(2 * sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > width * height)


def _picture_of(page: Any) -> bytes:
    picture = io.BytesIO()
    page.render(scale=_SCAN_PIXELS / max(page.get_size())).to_pil().save(picture, "PNG", compress_level=1)
    return picture.getvalue()


def _recognised(page: Any, options: ReadOptions) -> tuple[str, str]:
    """The words in a picture of the page, and what to tell the user."""
    if options.ocr is None:
        return "", "A page without text, such as a scan, was not read."
    try:
        text = options.ocr(_picture_of(page)).strip()
    except EvenhandError as error:
        return "", f"A page without text was not read: {error}"
    return text, "A page was read by OCR, which can misread." if text else "OCR found no words on a page."
