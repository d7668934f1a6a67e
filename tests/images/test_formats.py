"""A picture as people really save it gives the same words; one that cannot be read says why."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from evenhand.core.errors import InputError
from evenhand.documents.picture_files import is_picture
from evenhand.documents.pictures import decode_picture
from evenhand.documents.reading import read_file
from tests.images.pages import ADVERT, blank, boxed_words, finding_on, note, saved, with_metadata

PAGE = note()
GREY = PAGE.picture.convert("L")
# That page, turned on its side and saved with the rotation that rights it, as a phone does.
HEIC = Path(__file__).with_name("sideways.heic")


def lettering(colour):
    picture = Image.new("RGBA", GREY.size, colour)
    picture.putalpha(ImageOps.invert(GREY))
    return picture


def deep(largest):
    # Ink is never quite black, and a conversion that clips at 255 would lose it.
    return Image.fromarray((300 + np.asarray(GREY) / 255 * (largest - 300)).astype(np.uint16))


FORMS = {
    "jpeg": lambda: PAGE.saved("JPEG", quality=50, progressive=True),
    "webp": lambda: PAGE.saved("WEBP"),
    "gif": lambda: PAGE.saved("GIF"),
    "bmp": lambda: PAGE.saved("BMP"),
    "heic": HEIC.read_bytes,
    "fax": lambda: saved(GREY.convert("1", dither=Image.Dither.NONE), "TIFF", compression="group4"),
    "cmyk jpeg": lambda: saved(PAGE.picture.convert("CMYK"), "JPEG"),
    "cmyk tiff": lambda: saved(PAGE.picture.convert("CMYK"), "TIFF"),
    "16-bit png": lambda: saved(deep(65535)),
    "12-bit tiff": lambda: saved(deep(4095), "TIFF"),
    "float tiff": lambda: saved(Image.fromarray(np.asarray(GREY, dtype=np.float32) / 255), "TIFF"),
    "black on nothing": lambda: saved(lettering("black")),
    "white on nothing": lambda: saved(lettering("white"), "WEBP", lossless=True),
    "transparent gif": lambda: saved(lettering("black"), "GIF"),
    "exif quarter turn": lambda: with_metadata(PAGE.turned(90).picture, orientation=6),
    "exif mirror": lambda: with_metadata(ImageOps.mirror(PAGE.picture), orientation=2),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_words_in_the_same_place(seeing, form):
    data = FORMS[form]()
    result = seeing.analyze_image(data)
    assert is_picture(data[:16])
    assert (result.ocr_text, result.image_width, result.image_height) == (ADVERT, *PAGE.picture.size)
    assert "salesman" in boxed_words(PAGE, finding_on(result, "salesman"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is not a PNG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "is not a PNG"),
        (PAGE.saved()[:900], "damaged"),
        (PAGE.saved("JPEG")[:3000], "damaged"),
        (HEIC.read_bytes()[:-600], "damaged"),
    ],
    ids=["empty", "postscript", "half a png", "half a jpeg", "half a heic"],
)
def test_a_corrupt_picture_fails_with_its_cause(reading, data, cause):
    result = reading("words").analyze_image(data)
    assert (result.status, result.bias_detected) == ("failed", None)
    assert cause in result.errors[0]


def claiming(width, height):
    """A PNG with this size in its header and no pixels to match: decoding it would fail for another reason."""
    data = blank(1, 1)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [9000, 12_000, 100_000])
def test_a_picture_over_the_limit_is_refused_from_its_header(reading, side):
    assert "EVENHAND_MAX_IMAGE_PIXELS" in reading("words").analyze_image(claiming(side, side)).errors[0]


def test_a_phones_fifty_megapixels_are_within_the_limit(engine):
    with pytest.raises(InputError, match="damaged"):
        decode_picture(claiming(8192, 6144), engine.settings.max_image_pixels)


def test_an_animation_is_not_taken_as_fully_read(reading):
    data = PAGE.saved("GIF", save_all=True, append_images=[note("Something else").picture])
    assert "other_frames" in reading(ADVERT).analyze_image(data).not_checked


def test_each_page_of_a_tiff_is_a_document(seeing, tmp_path):
    path = tmp_path / "scan.tiff"
    path.write_bytes(note("Opening hours").saved("TIFF", save_all=True, append_images=[note().picture]))
    results = list(seeing.run("bias", [source.document for source in read_file(path, name="scan.tiff")]))
    assert [(result.id, result.text, result.not_checked) for result in results] == [
        ("scan.tiff, page 1", "Opening hours", ["picture"]),
        ("scan.tiff, page 2", ADVERT, ["picture"]),
    ]
