"""A Word file with the publishable text in place of its own, run by run."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, BinaryIO

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from evenhand.core.text import Edit, apply_edits
from evenhand.render.word_runs import CHARACTERS
from evenhand.render.word_skeleton import skeleton


def masked_copy(original: BinaryIO, text: str, edits: Sequence[Edit], redact: Callable[[str], str]) -> BinaryIO:
    """`text` is what was reviewed. A paragraph that is not in it was not checked, and loses its words."""
    edited = _Edited(text, edits)

    def revise(root: Any) -> None:
        for paragraph in root.iter(qn("w:p")):
            _rewrite([piece for run in paragraph.iter(qn("w:r")) for piece in run if piece.tag in CHARACTERS], edited)
        for label in root.iter(qn("w:lvlText")):
            label.set(qn("w:val"), redact(label.get(qn("w:val"), "")))

    return skeleton(original, revise)


class _Edited:
    def __init__(self, text: str, edits: Sequence[Edit]) -> None:
        self._before, self._after, self._edits = f"{text}\n", apply_edits(text, edits), edits
        self._shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]
        self._lines: dict[str, list[int]] = defaultdict(list)
        for line in re.finditer(".*\n", self._before):
            self._lines[line[0][:-1]].append(line.start())

    def find(self, paragraph: str) -> int | None:
        starts = self._lines.get(paragraph.partition("\n")[0], ())
        return next((start for start in starts if self._before.startswith(f"{paragraph}\n", start)), None)

    def between(self, start: int, end: int) -> str:
        """What a stretch has become. An edit goes whole to the stretch where it begins."""
        return self._after[self._moved(start) : self._moved(end)]

    def _moved(self, offset: int) -> int:
        begun = bisect_left(self._edits, offset, key=lambda edit: edit[0])
        return max(offset, self._edits[begun - 1][1] if begun else 0) + self._shifts[begun]


def _rewrite(pieces: Sequence[Any], edited: _Edited) -> None:
    texts = [str(piece) for piece in pieces]
    if not (whole := "".join(texts)).strip():
        return
    at = edited.find(whole)
    for piece, old, offset in zip(pieces, texts, accumulate(map(len, texts), initial=0), strict=False):
        new = "" if at is None else edited.between(at + offset, at + offset + len(old))
        if new != old:
            words: Any = OxmlElement("w:t", {qn("xml:space"): "preserve"})
            words.text = new
            piece.getparent().replace(piece, words)
