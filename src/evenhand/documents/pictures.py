"""A picture's bytes into upright RGB pixels, whatever the format, depth and colour space."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pi_heif
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from evenhand.core.errors import EvenhandError, InputError, describe

MAX_PICTURE_BYTES = 256 * 2**20

# Pillow opens other formats too, some by running another program.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP", "HEIF")
# The further frames of a phone's photograph are previews and depth maps.
_PHOTOGRAPHS = ("JPEG", "MPO", "HEIF")

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


@dataclass(frozen=True)
class Picture:
    pixels: Image.Image
    """Upright, opaque, 8-bit RGB, with no metadata."""
    lossy: bool
    """Whether it came as a photograph, and so can leave as a JPEG."""
    has_other_frames: bool


def check_picture(data: bytes, max_pixels: int) -> None:
    """Refuses what is no picture or too large a one, from its header alone."""
    with opened(data) as image:
        check_size(image, max_pixels)


def decode_picture(data: bytes, max_pixels: int) -> Picture:
    with opened(data) as image:
        check_size(image, max_pixels)
        photograph = image.format in _PHOTOGRAPHS
        other_frames = not photograph and getattr(image, "is_animated", False)
        return Picture(flattened(image), photograph or image.format == "WEBP", other_frames)


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """Whatever the decoder raises in the block becomes an `InputError`."""
    if not isinstance(data, bytes):
        raise InputError("a picture must be given as bytes")
    if len(data) > MAX_PICTURE_BYTES:
        raise InputError(f"the picture is over the limit of {MAX_PICTURE_BYTES:,} bytes")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        yield image
    except EvenhandError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError("the picture is far over the limit of pixels (EVENHAND_MAX_IMAGE_PIXELS)") from error
    except UnidentifiedImageError as error:
        raise InputError("the file is damaged, or is not a PNG, JPEG, WebP, GIF, TIFF, BMP or HEIC picture") from error
    except Exception as error:  # Each decoder has its own errors.
        raise InputError(f"the picture is damaged ({describe(error):.120})") from error


def check_size(image: Image.Image, max_pixels: int) -> None:
    if image.width * image.height > max_pixels:
        limit = f"the limit of {max_pixels:,} pixels (EVENHAND_MAX_IMAGE_PIXELS)"
        raise InputError(f"the picture, {image.width} by {image.height}, is over {limit}")


def flattened(image: Image.Image) -> Image.Image:
    """The current frame, as `Picture.pixels`."""
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = _eight_bit(image)
    pixels = _opaque(image.convert("RGBA")) if image.has_transparency_data else image.convert("RGB")
    pixels.info = {}
    return pixels


def _eight_bit(image: Image.Image) -> Image.Image:
    # Pillow would clip at 255, which turns a 16-bit scan white. Scanners also leave the top bits unused.
    values = np.nan_to_num(np.array(image, dtype=np.float32), copy=False, posinf=0, neginf=0).clip(0)
    values *= 255 / (float(values.max()) or 1)
    return Image.fromarray(values.round().astype(np.uint8))


def _opaque(image: Image.Image) -> Image.Image:
    """On white, unless the little that is drawn is light, as with white lettering that is meant for a dark page."""
    alpha = image.getchannel("A")
    sparse = 0 < ImageStat.Stat(alpha).mean[0] < 128
    light = sparse and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 170
    page = Image.new("RGB", image.size, (96, 96, 96) if light else "white")
    page.paste(image, mask=alpha)
    return page
