"""A look at a file before it is reviewed, so that its user can confirm or choose the columns."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from evenhand.core.source import Source, text_of
from evenhand.documents import delimited, workbooks
from evenhand.documents.options import ChoiceError, ReadOptions
from evenhand.documents.reading import READERS, explained, read_file

_TABLES = {f"{module.__name__}:read": module.opened for module in (delimited, workbooks)}


@dataclass
class Preview:
    columns: list[str] = field(default_factory=list)
    """None for a file that is one text."""
    rows: list[list[str]] = field(default_factory=list)
    guessed: dict[str, str] = field(default_factory=dict)
    """The column of each role that has one: id, title, text, category, lang."""
    sheets: list[str] = field(default_factory=list)
    problem: str | None = None
    """Why the file cannot be read until the user sets `option` to one of `candidates`."""
    option: str | None = None
    candidates: list[str] = field(default_factory=list)


def preview(path: Path, options: ReadOptions | None = None, name: str | None = None, rows: int = 10) -> Preview:
    """Raises an `InputError` for a file that no choice would make readable."""
    options, name, shown = options or ReadOptions(), name or str(path), Preview()
    open_table = _TABLES.get(READERS.get(Path(name).suffix.lower(), ""))
    try:
        with explained(name):
            if open_table is workbooks.opened:
                shown.sheets = workbooks.sheet_names(path, name)
            if open_table:
                with open_table(path, name, options) as table:
                    shown.columns = table.columns
                    cells = (table.cells_of(record) for record in table.sample[:rows])
                    shown.rows = [[text_of(row[column]) for column in table.columns] for row in cells]
        with closing(read_file(path, replace(options, ocr=None), name)) as sources:
            _fill(shown, list(islice(sources, rows)))
    except ChoiceError as error:
        shown.problem, shown.option, shown.candidates = str(error), error.option, list(error.candidates)
        if not shown.columns and error.option != "sheet":
            shown.columns = shown.candidates
    return shown


def _fill(shown: Preview, sources: list[Source]) -> None:
    shown.columns = list(dict.fromkeys(column for source in sources for column in source.cells))
    shown.rows = [[text_of(s.cells.get(column)) for column in shown.columns] for s in sources if s.row is not None]
    for source in sources:
        for column, role in source.roles.items():
            if role != "copy" and source.cells.get(column) not in (None, ""):
                shown.guessed.setdefault(role, column)
