"""The text that can be published: masked, and corrected wherever a correction touches no mask."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate

from evenhand.core.document import Document, FieldName
from evenhand.core.finding import Finding
from evenhand.core.result import Result
from evenhand.core.text import Edit, apply_edits
from evenhand.render.redaction import Redactor


def publishable(results: Mapping[str, Result], field: FieldName) -> str | None:
    """None when masking was asked for and failed."""
    main, masking = next(iter(results.values())), results.get("anonymize")
    if masking and masking.status == "failed":
        return None
    return apply_edits(main.fields[field], publishing_edits(results, field))


def publishing_edits(results: Mapping[str, Result], field: FieldName) -> list[Edit]:
    masks = Masks(results.get("anonymize"), field)
    kept = [edit for edit in _edits(results.get("correct"), field) if not masks.touching(edit[0], edit[1])]
    return sorted([*masks.edits, *kept])


def publishable_document(document: Document, results: Mapping[str, Result]) -> Document:
    """What to translate, so that no name comes back in another language."""
    text, title = publishable(results, "text"), publishable(results, "title")
    if text is None or title is None:
        return Document(id=document.id, error=document.error or "the text could not be masked, so it is not translated")
    return replace(document, text=text, title=title, image=None)


class Masks:
    """The masks of one field, and how they move its offsets."""

    def __init__(self, masking: Result | None, field: FieldName) -> None:
        self.edits = _edits(masking, field)
        self.text = apply_edits(masking.fields[field], self.edits) if masking else ""
        self._starts = [start for start, _, _ in self.edits]
        self._ends = [end for _, end, _ in self.edits]
        self._shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in self.edits)]

    def touching(self, start: int, end: int) -> list[Edit]:
        return self.edits[bisect_right(self._ends, start) : bisect_left(self._starts, end)]

    def moved(self, start: int, end: int) -> tuple[int, int]:
        """The same words in the masked text, widened to whole placeholders."""
        if touched := self.touching(start, end):
            start, end = min(start, touched[0][0]), max(end, touched[-1][1])
        return start + self._shifts[bisect_right(self._ends, start)], end + self._shifts[bisect_right(self._ends, end)]


class Masked:
    """A masking, applied to everything else that is said of the same document."""

    def __init__(self, masking: Result, findings: Iterable[Finding]) -> None:
        self._original = masking.fields
        self._masks = {field: Masks(masking, field) for field in masking.fields}
        self.fields = {field: masks.text for field, masks in self._masks.items()}
        self.redact = Redactor(self._secrets(masking, findings))

    def finding(self, finding: Finding) -> Finding:
        start, end = self._masks[finding.field].moved(*finding.span)
        place = {"start_char": start, "end_char": end, "text_span": self.fields[finding.field][start:end]}
        words = {"explanation": self.redact(finding.explanation), "replacement": None}
        words["suggestion"] = finding.suggestion and self.redact(finding.suggestion)
        words["visual_element"] = finding.visual_element and self.redact(finding.visual_element)
        return finding.model_copy(update=words | (place if finding.start_char is not None else {}))

    def _secrets(self, masking: Result, findings: Iterable[Finding]) -> Iterator[tuple[str, str]]:
        masks = [mask for mask in masking.findings if mask.replacement]
        yield from ((mask.text_span, mask.replacement or "") for mask in masks)
        for mask in masks:
            if mask.type == "PERSONNE":
                names = (word for word in mask.text_span.replace("-", " ").split() if word[2:] and not word.islower())
                yield from ((name, mask.replacement or "") for name in names)
        # A finding can quote the end of a name, or the start of an address.
        for finding in findings:
            start, end = finding.span
            for mask_start, mask_end, placeholder in self._masks[finding.field].touching(start, end):
                yield self._original[finding.field][max(start, mask_start) : min(end, mask_end)], placeholder


def _edits(result: Result | None, field: FieldName) -> list[Edit]:
    findings = result.findings if result else ()
    return sorted((*f.span, f.replacement) for f in findings if f.field == field and f.replacement is not None)
