"""A review as people are shown it. Every format but JSON starts from here, so that none can forget to mask."""

from dataclasses import dataclass, field
from typing import Literal

from evenhand.core.document import FieldName
from evenhand.core.finding import Finding
from evenhand.core.result import Result, Status
from evenhand.core.source import Cell
from evenhand.render.picture_output import Shown, shown_picture
from evenhand.render.publishing import Masked, publishable
from evenhand.render.redaction import Redactor
from evenhand.render.review import Review

_FIELDS: tuple[FieldName, ...] = ("title", "text")
# What these say of a text comes through `publishable`, never through their own columns.
_EDITING = ("anonymize", "correct")


@dataclass
class View:
    id: str | int | None
    status: Status
    outcome: str
    needs_action: bool
    language: str | None
    fields: dict[FieldName, str]
    findings: list[Finding]
    not_checked: list[str]
    warnings: list[str]
    errors: list[str]
    details: dict[str, str] = field(default_factory=dict)
    columns: dict[str, Cell] = field(default_factory=dict)
    published: dict[FieldName, str] = field(default_factory=dict)
    """The end product: masked, corrected or translated, as was asked."""
    picture: Shown | None = None
    redact: Redactor | None = None
    """Set when the review masks."""
    corrects: bool = False
    """Whether the findings are corrections to make."""

    @property
    def caveats(self) -> list[str]:
        return [*self.errors, *([f"Not checked: {', '.join(self.not_checked)}"] if self.not_checked else [])]

    @property
    def tone(self) -> Literal["fine", "act", "grave"]:
        if self.outcome in ("failed", "reject"):
            return "grave"
        return "act" if self.needs_action or self.outcome == "not fully checked" else "fine"

    @property
    def needs_person(self) -> bool:
        """A partial masking does, since a name may be left."""
        return self.tone != "fine" or (self.redact is not None and self.status == "partial")


def status_of(review: Review) -> Status:
    statuses = {result.status for result in review.results.values()}
    masking = review.results.get("anonymize")
    if review.result.status == "failed" or (masking and masking.status == "failed"):
        return "failed"
    return "success" if statuses == {"success"} else "partial"


def gathered(review: Review, notes: str) -> list[str]:
    """The `not_checked`, `warnings` or `errors` of all its results, each once."""
    return list(dict.fromkeys(note for result in review.results.values() for note in getattr(result, notes)))


def view_of(review: Review) -> View:
    main, status = review.result, status_of(review)
    outcome = "failed" if status == "failed" else main.outcome
    notes = gathered(review, "not_checked"), gathered(review, "warnings"), gathered(review, "errors")
    language = main.metadata.language
    view = View(main.id, status, outcome, main.needs_action, language, main.fields, main.findings, *notes)
    is_product = next(iter(review.results)) in (*_EDITING, "translate")
    view.details, view.columns = main.details(), {"outcome": outcome} if is_product else main.columns()
    view.picture, view.corrects = shown_picture(review), main is review.results.get("correct")
    if masking := review.results.get("anonymize"):
        _mask(view, review, masking)
    if review.results.keys() & _EDITING:
        view.published = {name: publishable(review.results, name) or "" for name in _FIELDS}
    for feature, result in review.results.items():
        if result is not main and feature not in _EDITING:
            view.details |= result.details()
    _add_products(view, review)
    if status == "failed":
        view.columns = dict.fromkeys(view.columns)
    return view


def _mask(view: View, review: Review, masking: Result) -> None:
    main = review.result
    masked = Masked(masking, main.findings)
    redact = view.redact = masked.redact
    if masking.status == "failed":
        view.fields, view.findings, view.details = dict.fromkeys(_FIELDS, ""), [], {}
        return
    view.fields, view.findings = masked.fields, [masked.finding(finding) for finding in main.findings]
    if isinstance(view.id, str) and review.source.row is None:
        view.id = redact(view.id)  # A file is often named after its author.
    view.warnings, view.errors = [redact(note) for note in view.warnings], [redact(note) for note in view.errors]
    if main is masking:
        view.details = {label: value for label, value in view.details.items() if value not in view.fields.values()}
    view.details = {label: redact(value) for label, value in view.details.items()}
    view.columns = {name: redact(cell) if isinstance(cell, str) else cell for name, cell in view.columns.items()}


def _add_products(view: View, review: Review) -> None:
    for name, text in view.published.items():
        view.columns[f"publishable_{name}"] = text
        if text != view.fields[name] and len(review.results) > 1:
            view.details[f"Publishable {name}"] = text
    if translation := review.results.get("translate"):
        made = translation.model_dump(include={"translated", "translated_title"})
        if translation.status == "failed":
            view.published = dict.fromkeys(_FIELDS, "")
        elif any(made.values()):
            view.published = {"title": made["translated_title"] or "", "text": made["translated"] or ""}
        else:  # It is in that language already.
            view.published = translation.fields
        view.columns |= {f"translated_{name}": text for name, text in view.published.items()}
