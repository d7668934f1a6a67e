"""A reviewed picture, as a picture file or for a report."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import IO

from evenhand.core.errors import InputError
from evenhand.render.review import Review, WriteOptions

_REPORT_WIDTH = 1400


@dataclass(frozen=True)
class Shown:
    url: str
    width: int
    height: int

    @property
    def reduced_url(self) -> str:
        """Small enough that a report on a folder of photographs still opens."""
        from evenhand.render.pictures import data_url, from_data_url

        if self.width <= _REPORT_WIDTH:
            return self.url
        picture = from_data_url(self.url)
        picture.thumbnail((_REPORT_WIDTH, self.height))
        return data_url(picture, lossy=True)


def shown_picture(review: Review) -> Shown | None:
    """The masked picture if the review masks, and none if that failed."""
    result = review.results.get("anonymize", review.result)
    if not (result.image_base64 and result.image_width and result.image_height):
        return None
    return Shown(result.image_base64, result.image_width, result.image_height)


def write_png(reviews: Iterable[Review], stream: IO[bytes], options: WriteOptions) -> None:
    _write(reviews, stream, options, "image/png")


def write_jpeg(reviews: Iterable[Review], stream: IO[bytes], options: WriteOptions) -> None:
    _write(reviews, stream, options, "image/jpeg")


def _write(reviews: Iterable[Review], stream: IO[bytes], options: WriteOptions, media_type: str) -> None:
    from evenhand.render.pictures import encoded, from_data_url, marked

    given = list(islice(reviews, 2))
    if len(given) != 1:
        raise InputError("a picture file holds one picture: review one at a time, or write .html")
    (review,) = given
    masking = review.results.get("anonymize")
    if review.result.status == "failed" or (masking and masking.status != "success"):
        raise InputError("no picture was written, as it could not be fully checked")
    if not (shown := shown_picture(review)):
        raise InputError("only a picture can be written as a picture, and this is a text: write .html")
    for warning in dict.fromkeys(warning for result in review.results.values() for warning in result.warnings):
        options.notify(warning)
    if masking:
        options.notify("Faces, handwriting and bar codes are not masked: look at the picture before you share it.")
    picture = from_data_url(shown.url)
    stream.write(encoded(picture if review.result.masks else marked(picture, review.result.findings), media_type))
