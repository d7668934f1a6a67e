"""Corrections as Word's tracked changes, which their reader accepts or rejects."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from evenhand.render.word_runs import CHARACTERS


def track(runs: Sequence[Any], replacement: str, ids: Iterator[int]) -> None:
    """Does nothing to runs that hold more than words, or that are somebody else's change."""
    is_plain = all(child.tag in CHARACTERS or child.tag == qn("w:rPr") for run in runs for child in run)
    if not is_plain or any(run.getparent().tag in (qn("w:ins"), qn("w:moveTo")) for run in runs):
        return
    if replacement:
        inserted = deepcopy(runs[0])
        inserted.text = replacement
        runs[-1].addnext(inserted)
        _wrap(inserted, "w:ins", ids)
    for run in runs:
        for words in run.findall(qn("w:t")):
            words.tag = qn("w:delText")
        _wrap(run, "w:del", ids)


def _wrap(run: Any, tag: str, ids: Iterator[int]) -> None:
    change = OxmlElement(tag, {qn("w:id"): str(next(ids)), qn("w:author"): "Evenhand"})
    run.addprevious(change)
    change.append(run)
