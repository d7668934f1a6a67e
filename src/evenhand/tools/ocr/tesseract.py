"""OCR by the Tesseract program."""

import csv
import io
import os
import shutil
import subprocess
from collections import defaultdict
from statistics import fmean

from PIL import Image

from evenhand.core.errors import EvenhandError, ToolUnavailableError
from evenhand.core.picture import Line, Word, rectangle

_TIMEOUT_SECONDS = 120
# It reads best at the 300 dots an inch of a scan, so a screenshot is enlarged and a photograph reduced.
_PIXELS = 4_000_000, 12_000_000


class Tesseract:
    def __init__(self, languages: str) -> None:
        if not shutil.which("tesseract"):
            raise ToolUnavailableError("Tesseract is not installed (on Debian: tesseract-ocr and tesseract-ocr-fra)")
        if missing := set(languages.split("+")) - set(_run("--list-langs").splitlines()[1:]):
            name = min(missing)
            raise ToolUnavailableError(
                f"Tesseract lacks the language {name}: install it (on Debian: tesseract-ocr-{name}), "
                "or set EVENHAND_OCR_LANGUAGE"
            )
        self._languages = languages

    def read(self, picture: Image.Image) -> list[Line]:
        area = picture.width * picture.height
        scale = min(3.0, (min(max(area, _PIXELS[0]), _PIXELS[1]) / area) ** 0.5)
        size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
        page = io.BytesIO()
        picture.resize(size, Image.Resampling.BICUBIC).save(page, "PPM")
        table = _run("stdin", "stdout", "-l", self._languages, "--dpi", "300", "tsv", given=page.getvalue())
        lines: dict[tuple[str, ...], list[dict[str, str]]] = defaultdict(list)
        for row in csv.DictReader(table.split("\n"), delimiter="\t", quoting=csv.QUOTE_NONE):
            if (row["text"] or "").strip():
                lines[row["block_num"], row["par_num"], row["line_num"]].append(row)
        return [_line(rows, scale) for rows in lines.values()]


def _line(rows: list[dict[str, str]], scale: float) -> Line:
    """Its boxes hug each word's ink. Here all get the line's height, so that a run of them holds every letter."""
    boxes = [[int(row[key]) / scale for key in ("left", "top", "width", "height")] for row in rows]
    top, bottom = min(box[1] for box in boxes), max(box[1] + box[3] for box in boxes)
    margin = 0.1 * max(box[3] for box in boxes)
    words = [
        Word(row["text"].strip(), rectangle(left - margin, top - margin, left + width + margin, bottom + margin))
        for row, (left, _, width, _) in zip(rows, boxes, strict=True)
    ]
    return Line(words, fmean(float(row["conf"]) for row in rows) / 100)


def _run(*arguments: str, given: bytes = b"") -> str:
    try:
        done = subprocess.run(
            ["tesseract", *arguments],
            input=given,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            # Its threads wait for each other by spinning, which stalls it on a busy machine.
            env={"OMP_THREAD_LIMIT": "1", **os.environ},
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise EvenhandError(f"Tesseract took more than {_TIMEOUT_SECONDS} seconds") from error
    if done.returncode:
        raise EvenhandError(f"Tesseract failed: {done.stderr.decode(errors='replace')[-200:]}")
    return done.stdout.decode()
