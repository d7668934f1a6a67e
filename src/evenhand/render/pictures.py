"""Pixels out: blacked out, marked, and encoded with no metadata."""

import base64
import io
from collections.abc import Iterable, Sequence

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont

from evenhand.core.errors import InputError
from evenhand.core.finding import Finding
from evenhand.core.picture import Box
from evenhand.render.colours import colour_of

_INK = "#1c2430"
_LARGEST_PNG = 9_000_000
_LONGEST_JPEG_SIDE = 65_000
# In line heights. Where a word ends is an estimate, and half a digit is still a digit.
_BLACKOUT_MARGIN = 0.15


def encoded(picture: Image.Image, media_type: str) -> bytes:
    stream = io.BytesIO()
    if media_type == "image/png":
        picture.save(stream, "PNG", compress_level=3)
    else:
        picture.save(stream, media_type.removeprefix("image/"), quality=90)
    return stream.getvalue()


def data_url(picture: Image.Image, *, lossy: bool) -> str:
    as_jpeg = (lossy or picture.width * picture.height > _LARGEST_PNG) and max(picture.size) <= _LONGEST_JPEG_SIDE
    media_type = "image/jpeg" if as_jpeg else "image/png"
    return f"data:{media_type};base64,{base64.b64encode(encoded(picture, media_type)).decode()}"


def from_data_url(url: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])), formats=("PNG", "JPEG")).convert("RGB")


def fitted(picture: Image.Image, media_types: Sequence[str], max_bytes: int, max_side: int) -> tuple[bytes, str]:
    """Reduced until it keeps to a provider's limits."""
    media_type = next((kind for kind in ("image/jpeg", "image/png", "image/webp") if kind in media_types), None)
    scale = min(1.0, max_side / max(picture.size))
    while media_type and max(picture.size) * scale >= min(64, *picture.size, max_side / 2):
        size = max(1, int(picture.width * scale)), max(1, int(picture.height * scale))
        data = encoded(picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=3.0), media_type)
        if len(data) <= max_bytes:
            return data, media_type
        scale *= 0.75
    raise InputError("the picture cannot be brought within the provider's limits")


def blacked_out(picture: Image.Image, boxes: Iterable[Box]) -> Image.Image:
    masked = picture.copy()
    pen = ImageDraw.Draw(masked)
    for box in boxes:
        pen.polygon(_grown(box), fill="black")
    return masked


def _grown(box: Box) -> list[tuple[float, float]]:
    corners = [complex(*corner) for corner in box.corners]
    down = _BLACKOUT_MARGIN * (corners[3] - corners[0])
    along = down * -1j
    pushes = -along - down / 2, along - down / 2, along + down / 2, -along + down / 2
    return [((corner + push).real, (corner + push).imag) for corner, push in zip(corners, pushes, strict=True)]


def marked(picture: Image.Image, findings: Sequence[Finding]) -> Image.Image:
    """Each box tinted and framed in its type's colour, with the type beside the first."""
    stroke = max(1, round(max(picture.size) / 500))
    tint = Image.new("RGB", picture.size, "white")
    for finding in findings:
        for box in finding.boxes if finding.evidence_source == "ocr_text" else ():
            ImageDraw.Draw(tint).polygon(box.corners, fill=colour_of(finding.type))
    drawn = ImageChops.multiply(picture, tint)
    pen = ImageDraw.Draw(drawn)
    for finding in findings:
        for box in finding.boxes:
            # The colours are pale, so a dark edge keeps them visible on white.
            outline = [*box.corners, *box.corners[:2]]
            pen.line(outline, fill=_INK, width=stroke + 2, joint="curve")
            pen.line(outline, fill=colour_of(finding.type), width=stroke, joint="curve")
    taken: list[tuple[float, ...]] = []
    for finding in findings:
        if finding.boxes:
            _label(pen, finding, picture.width, max(10, 5 * stroke), taken)
    return drawn


def _label(pen: ImageDraw.ImageDraw, finding: Finding, width: int, size: int, taken: list[tuple[float, ...]]) -> None:
    text, font = finding.type.replace("_", " "), ImageFont.load_default(size)
    length, height = pen.textlength(text, font) + 6, size + 3
    x, y = finding.boxes[0].corners[0]
    left, top = max(0, min(x, width - length)), max(0, y - height + size // 3)
    for other_left, other_top, other_right in taken:
        if abs(other_top - top) < height and left < other_right and other_left < left + length:
            left = other_right + 2
    taken.append((left, top, left + length))
    pen.rectangle((left, top, left + length, top + height), ImageColor.getrgb(colour_of(finding.type)), _INK)
    pen.text((left + 3, top + height / 2), text, _INK, font, anchor="lm")
