"""Sets text on a page and remembers where each word went, so that boxes can be checked against the truth."""

import cmath
import io
import math
import re
from dataclasses import dataclass, field

from PIL import Image, ImageDraw, ImageFont


@dataclass
class Page:
    picture: Image.Image
    words: list[tuple[str, complex]] = field(default_factory=list)
    """Each word that was set, in order, with its centre."""

    @classmethod
    def blank(cls, width, height, paper="white"):
        return cls(Image.new("RGB", (width, height), paper))

    def write(self, text, left, top, width, *, size=32, font="DejaVuSans.ttf", ink="black", columns=1, centred=False):
        """Wraps the text into columns of equal height. Returns where it ends."""
        face, pen = ImageFont.truetype(font, size), ImageDraw.Draw(self.picture)
        gutter = 2 * size
        column_width = (width - gutter * (columns - 1)) / columns
        lines = [line for paragraph in text.split("\n") for line in _wrapped(paragraph, face, column_width)]
        rows, leading = math.ceil(len(lines) / columns), round(1.35 * size)
        for number, line in enumerate(lines):
            column, row = divmod(number, rows)
            x = left + column * (column_width + gutter) + centred * (column_width - face.getlength(line)) / 2
            y = top + row * leading + leading / 2
            pen.text((x, y), line, ink, face, anchor="lm")
            for word in re.finditer(r"\S+", line):
                middle = face.getlength(line[: word.start()]) + face.getlength(word[0]) / 2
                self.words.append((word[0], complex(x + middle, y)))
        return top + rows * leading

    def turned(self, degrees):
        """Anticlockwise, about its centre."""
        paper = self.picture.getpixel((0, self.picture.height - 1))
        picture = self.picture.rotate(degrees, Image.Resampling.BICUBIC, expand=degrees % 90 == 0, fillcolor=paper)
        before, after = complex(*self.picture.size) / 2, complex(*picture.size) / 2
        turn = cmath.rect(1, -math.radians(degrees))
        return Page(picture, [(word, (centre - before) * turn + after) for word, centre in self.words])

    def saved(self, kind="PNG", **options):
        stream = io.BytesIO()
        self.picture.save(stream, kind, **options)
        return stream.getvalue()

    def inside(self, boxes):
        """The ranks of the words whose centres these boxes hold."""
        return [rank for rank, (_, centre) in enumerate(self.words) if any(_holds(box, centre) for box in boxes)]


def _wrapped(paragraph, face, width):
    line = ""
    for word in paragraph.split():
        if line and face.getlength(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line


def _holds(box, point):
    corners = [complex(*corner) for corner in box.corners]
    edges = zip(corners, [*corners[1:], corners[0]], strict=True)
    return all(((point - start) * (end - start).conjugate()).imag >= 0 for start, end in edges)
