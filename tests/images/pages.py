"""Pictures for the tests."""

import io

from PIL import Image

from benchmarks.typesetting import Page

ADVERT = "We need a salesman for the new shop"


def note(text=ADVERT, width=640, height=90, paper="white", size=28, **style):
    page = Page.blank(width, height, paper)
    page.write(text, 20, 20, width - 40, size=size, **style)
    return page


def saved(picture, kind="PNG", **options):
    return Page(picture).saved(kind, **options)


def blank(width=400, height=200, colour="white"):
    return saved(Image.new("RGB", (width, height), colour))


def opened(data):
    return Image.open(io.BytesIO(data))


def with_metadata(picture, orientation=1):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = orientation, "Secret Photographer"
    return saved(picture, "JPEG", exif=exif, comment="Secret comment", quality=90)


def boxed_words(page, finding):
    return " ".join(page.words[rank][0] for rank in page.inside(finding.boxes))


def finding_on(result, words):
    return next(finding for finding in result.findings if words in finding.text_span)


def is_black(picture, box):
    inner = picture.convert("L").crop((box.x + 2, box.y + 2, box.x + box.width - 2, box.y + box.height - 2))
    return inner.getextrema()[1] < 40
