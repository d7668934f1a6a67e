"""Results as a Word document, with a comment on each finding and each correction as a tracked change."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain, count, islice
from typing import Any, BinaryIO

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.run import Run

from evenhand.core.finding import Finding
from evenhand.core.labels import quoted, type_label
from evenhand.render.publishing import publishable, publishing_edits
from evenhand.render.review import Review, WriteOptions
from evenhand.render.view import View, view_of
from evenhand.render.word_changes import track
from evenhand.render.word_masking import masked_copy
from evenhand.render.word_runs import cut

Placed = tuple[int, int, Any]
"""A run's start and end in the text, and its element."""

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Word:
    """A document to comment on. The library's own `add_comment` goes through all the others each time."""

    def __init__(self, original: BinaryIO | None = None) -> None:
        self.document: Any = docx.Document(original)
        self._last_id = max((comment.comment_id for comment in self.document.comments), default=-1)
        part: Any = self.document.part.part_related_by(RELATIONSHIP_TYPE.COMMENTS)
        self._comments = part.element
        self._corrections: list[tuple[Sequence[Any], str]] = []

    def comment(self, runs: Sequence[Any], lines: Sequence[str]) -> None:
        self._last_id += 1
        attributes = {qn("w:id"): str(self._last_id), qn("w:author"): "Evenhand", qn("w:initials"): "EH"}
        comment: Any = OxmlElement("w:comment", attributes)
        for line in lines:
            comment.add_p().add_r().text = _clean(line)
        self._comments.append(comment)
        Run(runs[0], self.document).mark_comment_range(Run(runs[-1], self.document), self._last_id)

    def correct(self, runs: Sequence[Any], replacement: str) -> None:
        self._corrections.append((runs, replacement))

    def save(self, stream: BinaryIO) -> None:
        """Corrections come last, so that no comment is anchored inside a deletion."""
        taken = [int(number) for number in self.document.element.xpath("//@w:id") if number.isdecimal()]
        ids = count(max(taken, default=0) + 1)
        for runs, replacement in self._corrections:
            track(runs, replacement, ids)
        self.document.save(stream)


def write(reviews: Iterable[Review], stream: BinaryIO, options: WriteOptions) -> None:
    """One Word file keeps its formatting, unless it is translated. Anything else becomes a new document."""
    rest = iter(reviews)
    first = list(islice(rest, 2))
    alone = first[0] if len(first) == 1 else None
    if alone and alone.source.path and alone.source.anchors and _keeps_formatting(alone):
        with alone.source.path.open("rb") as original:
            word = _masked(original, alone, options) if "anonymize" in alone.results else _commented(original, alone)
    else:
        word = _Word()
        word.document.core_properties.author = word.document.core_properties.comments = ""
        for review in chain(first, rest):
            _append(word, review, with_heading=alone is None)
    word.save(stream)


def _keeps_formatting(review: Review) -> bool:
    return "translate" not in review.results and publishable(review.results, "text") is not None


def _commented(original: BinaryIO, review: Review) -> _Word:
    word, view = _Word(original), view_of(review)
    elements = list(word.document.element.body.iter(qn("w:r")))
    runs = _comment(word, [(a.start, a.end, elements[a.run]) for a in review.source.anchors], view.findings, view)
    _comment_on_whole(word, runs[0], view)
    return word


def _masked(original: BinaryIO, review: Review, options: WriteOptions) -> _Word:
    view, edits = view_of(review), publishing_edits(review.results, "text")
    word = _Word(masked_copy(original, review.result.text, edits, view.redact or str))
    _comment_on_whole(word, next(word.document.element.body.iter(qn("w:r"))), view)
    options.notify("left out, as they could name somebody: any pictures, comments, link targets and properties")
    return word


def _append(word: _Word, review: Review, with_heading: bool) -> None:
    view = view_of(review)
    is_product = bool(view.redact or "translate" in review.results)
    added = [word.document.add_heading(_clean(f"{view.id}: {view.outcome}"), 2).runs[0].element] if with_heading else []
    for field, text in (view.published if is_product else view.fields).items():
        placed: list[Placed] = []
        for line in re.finditer(r"[^\r\n]+", text):
            run = word.document.add_paragraph(style="Heading 3" if field == "title" else None).add_run(_clean(line[0]))
            placed.append((*line.span(), run.element))
        if placed:
            findings = [] if is_product else [finding for finding in view.findings if finding.field == field]
            added += _comment(word, placed, findings, view)
    _comment_on_whole(word, added[0] if added else word.document.add_paragraph().add_run().element, view)


def _comment(word: _Word, placed: Sequence[Placed], findings: Sequence[Finding], view: View) -> list[Any]:
    """A comment can only cover whole runs, so they are first cut at the edges of each finding. Returns the runs."""
    edges = sorted({edge for finding in findings for edge in finding.span})
    starts: list[int] = []
    ends: list[int] = []
    runs: list[Any] = []
    for start, end, run in placed:
        inner = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        starts += [start, *inner]
        ends += [*inner, end]
        runs += cut(run, start, inner)
    for finding in findings:
        start, end = finding.span
        covered = runs[bisect_right(ends, start) : bisect_left(starts, max(end, start + 1))]
        language = view.language or "en"
        # Word allows no comment in a header, a footer or a note: that one goes on the first words, and quotes its own.
        words = "" if covered or not finding.text_span else f"{quoted(finding.text_span, language)} "
        lines = [f"{words}[{type_label(finding.type, language)}] {finding.explanation}"]
        word.comment(covered or runs[:1], lines + ([f"→ {finding.suggestion}"] if finding.suggestion else []))
        is_exact = covered and "".join(run.text for run in covered) == finding.text_span
        if view.corrects and finding.replacement is not None and is_exact:
            word.correct(covered, _clean(finding.replacement))
    return runs


def _comment_on_whole(word: _Word, run: Any, view: View) -> None:
    """A document without comments must not pass for a clean one when part of it was not checked."""
    if view.caveats:
        word.comment([run], view.caveats)


def _clean(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
