"""Reviews as one table: the user's columns, then ours."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from evenhand.core.errors import InputError
from evenhand.core.labels import quoted
from evenhand.core.source import Cell, Source, column_key
from evenhand.render.personal import looks_personal
from evenhand.render.review import Review, WriteOptions
from evenhand.render.view import View, view_of

Cells = dict[str, Cell]

_LAST = ("findings", "status", "not_checked", "warnings", "errors")
_KEPT_EMPTY = ("verdict", "reasons", "category", "publishable_text", "findings", "not_checked", "errors")


@dataclass
class Table:
    header: list[str]
    own: dict[str, int]
    """The place of each of our columns."""
    rows: Iterator[list[Cell]]
    count: int


@contextmanager
def tabulated(reviews: Iterable[Review], options: WriteOptions) -> Iterator[Table]:
    """Rows wait on disk until the last has said which columns it has: those of several files can differ."""
    theirs: dict[str, None] = {}
    ours: dict[str, bool] = {}
    personal: dict[str, None] = {}
    copies: dict[str, None] = {}
    dropped, count = {column_key(name) for name in options.drop_columns}, 0
    with tempfile.TemporaryFile() as spool:
        for review in reviews:
            view, source = view_of(review), review.source
            given, added = _their_cells(source, view, options), _our_cells(review, view)
            if count == 0 and source.roles and not _is_json(source) and not options.several_inputs:
                _check_dropped(options, [*source.cells, *given, *added])
            theirs |= dict.fromkeys(given)
            ours |= {name: ours.get(name, False) or cell not in (None, "") for name, cell in added.items()}
            if view.redact:
                untouched = {name: cell for name, cell in source.cells.items() if source.roles.get(name, "id") == "id"}
                unseen = ((name, cell) for name, cell in untouched.items() if name not in personal)
                personal |= {name: None for name, cell in unseen if looks_personal(name, cell, view.redact)}
                copies |= {name: None for name, role in source.roles.items() if role == "copy"}
            pickle.dump((given, added), spool)
            count += 1
        _check_dropped(options, [*theirs, *ours, *copies])
        kept = [name for name in theirs if column_key(name) not in dropped]
        _tell([name for name in kept if name in personal], list(copies), options)
        shown = [name for name, used in ours.items() if used or name in _KEPT_EMPTY]
        own = _named(sorted(shown, key=lambda name: _LAST.index(name) if name in _LAST else -1), list(theirs), dropped)
        spool.seek(0)
        pairs = (pickle.load(spool) for _ in range(count))
        rows = ([*map(given.get, kept), *map(added.get, own)] for given, added in pairs)
        yield Table([*kept, *own.values()], {name: at for at, name in enumerate(own, len(kept))}, rows, count)


def _their_cells(source: Source, view: View, options: WriteOptions) -> Cells:
    origin: Cells = {"file": str(source.path)} if options.several_inputs and source.path and source.row else {}
    if not source.cells:
        title: Cells = {"title": view.fields["title"]} if view.fields["title"] else {}
        return origin | {"id": view.id, **title, "text": view.fields["text"]}
    if not view.redact:
        return origin | dict(source.cells)
    cells: Cells = {}
    written: set[str] = set()
    for name, cell in source.cells.items():
        role = source.roles.get(name)
        if role == "copy":
            continue
        if role in ("title", "text"):
            is_reviewed = role not in written and bool(str(cell or "").strip())
            cells[name] = view.fields["title" if role == "title" else "text"] if is_reviewed else None
            written |= {role} if is_reviewed else set()
        else:
            # In a row whose cells have no roles, the text may have slipped into any of them.
            cells[name] = cell if source.roles else None
    return origin | cells


def _our_cells(review: Review, view: View) -> Cells:
    language = view.language or "en"
    findings = (
        f"{finding.type}: {quoted(finding.text_span, language) if finding.text_span else finding.explanation}"
        + (f" → {finding.suggestion}" if finding.suggestion and not view.redact else "")
        for finding in view.findings
    )
    notes = {"not_checked": [", ".join(view.not_checked)], "warnings": view.warnings, "errors": view.errors}
    cells: Cells = {**view.columns, **review.extra, "findings": "\n".join(findings), "status": view.status}
    return cells | {name: "\n".join(values) for name, values in notes.items()}


def _named(ours: list[str], theirs: list[str], dropped: set[str]) -> dict[str, str]:
    """Our columns' headers. One that the user has too, such as `category`, gets a prefix."""
    taken, headers = {column_key(name) for name in theirs}, {}
    for name in ours:
        header = name
        while column_key(header) in taken:
            header = f"evenhand_{header}"
        if column_key(header) not in dropped:
            headers[name] = header
    return headers


def _check_dropped(options: WriteOptions, columns: list[str]) -> None:
    """A misspelt name would leave a column of personal data in the file."""
    known = {column_key(name) for name in columns}
    for name in options.drop_columns:
        if column_key(name) not in known and column_key(name).removeprefix("evenhand_") not in known:
            raise InputError(f'there is no column "{name}" to drop; the columns are {", ".join(columns[:60])}')


def _is_json(source: Source) -> bool:
    """Its first row need not have all the keys of the others."""
    return source.path is None or "json" in source.path.suffix.lower()


def _tell(personal: list[str], copies: list[str], options: WriteOptions) -> None:
    if personal:
        flags = " ".join(f'--drop-column "{name}"' for name in personal)
        options.notify(f"not masked, but personal-looking or free text; to leave these columns out, add {flags}")
    if copies:
        options.notify(f"left out, as unmasked versions of the text: {', '.join(copies)}")
