"""OCR by RapidOCR: PaddleOCR's models, which come in its wheel, on ONNX Runtime."""

import math
import threading
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import rapidocr
from numpy.typing import NDArray
from PIL import Image

from evenhand.core.picture import Line, Word

Quad = NDArray[np.float64]
"""Four corners, clockwise from the top left of the words."""

_MODELS = Path(rapidocr.__file__).parent / "models"
# Lines are found in a reduced copy, and then read from the picture itself.
_FINDING_PIXELS = 2_500_000
_STRIP_HEIGHT, _STRIP_OVERLAP = 1600, 200
_MARGIN = 16
_LINE_HEIGHT = 48
_SURE = 0.9


class _Reading(NamedTuple):
    confidence: float
    text: str
    centres: list[float]
    """Of each character but the spaces, as a share of the line's length."""
    quad: Quad


class RapidOcr:
    def __init__(self, threads: int = 0, *, cuda: bool = False) -> None:
        self._engine = rapidocr.RapidOCR(
            params={
                # Given no paths, it would download any model whose checksum it did not like.
                "Det.model_path": str(_MODELS / "PP-OCRv6_det_small.onnx"),
                "Rec.model_path": str(_MODELS / "PP-OCRv6_rec_small.onnx"),
                "Det.limit_side_len": 32,
                "Det.max_candidates": 10_000,
                # A batch is padded to its longest line.
                "Rec.rec_batch_num": 1,
                "Global.use_cls": False,
                "Global.use_rec": False,
                "Global.use_preprocess_img": False,
                "Global.use_vertical_padding": False,
                "Global.return_word_box": True,
                "Global.log_level": "error",
                "EngineConfig.onnxruntime.intra_op_num_threads": threads or -1,
                "EngineConfig.onnxruntime.use_cuda": cuda,
            }
        )
        # A picture takes every core and some hundreds of megabytes, so two at once would gain nothing.
        self._lock = threading.Lock()

    def read(self, picture: Image.Image) -> list[Line]:
        with self._lock:
            readings = [self._best_way_up(picture, quad) for quad in self._find(picture)]
        return [_line(reading) for reading in readings if reading.text.strip()]

    def _find(self, picture: Image.Image) -> Iterator[Quad]:
        width, height = picture.size
        # A long screenshot keeps the scale of one screen, and is searched a strip at a time.
        scale = min(2.0, math.sqrt(_FINDING_PIXELS / (width * min(height, 2 * width))), 4000 / width, 40_000 / height)
        scale = min(scale, max(1.0, 960 / max(width, height)))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        reduced = picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=3.0)
        step = size[1] if size[0] * size[1] <= 1.05 * _FINDING_PIXELS else _STRIP_HEIGHT
        for top in range(0, size[1], step):
            first, last = max(0, top - _STRIP_OVERLAP), min(size[1], top + step + _STRIP_OVERLAP)
            for quad in self._find_in(reduced.crop((0, first, size[0], last))):
                quad[:, 1] += first
                if top <= np.clip(quad[:, 1].mean(), 0, size[1] - 1) < top + step:
                    yield (quad * (width / size[0], height / size[1])).clip(0, picture.size)

    def _find_in(self, strip: Image.Image) -> list[Quad]:
        # The margin brings the sides to the multiple of 32 that the network takes, and frees words cut by the edge.
        pixels = _bgr(strip)
        padded = np.empty([side + 2 * _MARGIN + -side % 32 for side in pixels.shape[:2]] + [3], np.uint8)
        padded[:] = np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0)
        padded[_MARGIN : _MARGIN + strip.height, _MARGIN : _MARGIN + strip.width] = pixels
        found = getattr(self._engine(padded), "boxes", None)
        return [] if found is None else [np.array(quad, dtype=np.float64) - _MARGIN for quad in found]

    def _best_way_up(self, picture: Image.Image, quad: Quad) -> _Reading:
        """RapidOCR's own test of which way up a line is squeezes long ones, and turns some over that were right."""
        width, height = _sides(quad)
        best = None
        for turns in (1, 3, 0) if height > 2 * width else (0, 2, 1, 3) if height > 1.2 * width else (0, 2):
            reading = self._read_line(picture, np.roll(quad, -turns, axis=0))
            if best is None or reading.confidence > best.confidence + 0.05:
                best = reading
            if best.confidence >= _SURE:
                break
        assert best is not None
        return best

    def _read_line(self, picture: Image.Image, quad: Quad) -> _Reading:
        output: Any = self._engine.recognize_txt([_bgr(_straightened(picture, quad))])
        found = output.word_results[0]
        centres = [(column + 0.5) / found.line_txt_len for columns in found.word_cols for column in columns]
        return _Reading(float(output.scores[0]), output.txts[0], centres, quad)


def _bgr(picture: Image.Image) -> NDArray[np.uint8]:
    return np.ascontiguousarray(np.asarray(picture)[:, :, ::-1])


def _sides(quad: Quad) -> tuple[float, float]:
    return max(1.0, math.dist(quad[0], quad[1])), max(1.0, math.dist(quad[0], quad[3]))


def _straightened(picture: Image.Image, quad: Quad) -> Image.Image:
    width, height = _sides(quad)
    corners = quad[[0, 3, 2, 1]].flatten().tolist()
    cut = picture.transform((round(width), round(height)), Image.Transform.QUAD, corners, Image.Resampling.BICUBIC)
    return cut.resize((min(6000, max(8, round(width * _LINE_HEIGHT / height))), _LINE_HEIGHT), Image.Resampling.BICUBIC)


def _line(reading: _Reading) -> Line:
    top_left, top_right, bottom_right, bottom_left = reading.quad

    def across(share: float) -> list[tuple[float, float]]:
        ends = top_left + share * (top_right - top_left), bottom_left + share * (bottom_right - bottom_left)
        return [(float(x), float(y)) for x, y in ends]

    width, height = _sides(reading.quad)
    texts = reading.text.split()
    words = []
    for text, (start, end) in zip(texts, _extents(texts, reading.centres, 0.6 * height / width), strict=True):
        left, right = across(start), across(end)
        words.append(Word(text, (left[0], right[0], right[1], left[1])))
    return Line(words, reading.confidence)


def _extents(words: Sequence[str], centres: Sequence[float], reach: float) -> list[tuple[float, float]]:
    """Each word reaches half-way to the next, unless a gutter parts them."""
    lasts = np.cumsum([len(word) for word in words]) - 1
    inner = [(centres[last + 1 - len(word)], centres[last]) for word, last in zip(words, lasts, strict=True)]
    starts, ends = [0.0], []
    for (_, before), (after, _) in pairwise(inner):
        middle = (before + after) / 2
        ends.append(min(middle, before + reach))
        starts.append(max(middle, after - reach))
    return list(zip(starts, [*ends, 1.0], strict=True))
