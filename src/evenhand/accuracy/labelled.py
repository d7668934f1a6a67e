"""Reads the labels beside each row of a table or of JSON lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.source import Source, text_of
from evenhand.core.text import fold
from evenhand.documents.columns import find_column

_FLAGS = {
    **dict.fromkeys(("true", "vrai", "yes", "oui", "1"), True),
    **dict.fromkeys(("false", "faux", "no", "non", "0"), False),
}
_TYPE = re.compile(r"[\w-]+")


@dataclass(frozen=True)
class LabelledRow:
    document: Document
    flag: bool = False
    types: frozenset[str] = frozenset()


def labelled_rows(sources: Iterable[Source]) -> Iterator[LabelledRow]:
    """`flag` says whether a row should be flagged, and `types` as what. Either is enough. A bad label fails alone."""
    for source in sources:
        try:
            yield LabelledRow(source.document) if source.document.error else _labelled(source)
        except InputError as error:
            yield LabelledRow(replace(source.document, error=f"row {source.row or source.document.id}: {error}"))


def _labelled(source: Source) -> LabelledRow:
    if find_column([column for column, role in source.roles.items() if role == "text"], "types"):
        raise InputError("there is no text beside the labels; --text-column names its column")
    flag, types = _cell(source, "flag"), _cell(source, "types")
    named = frozenset(_TYPE.findall(types or ""))
    if not flag:
        if types is None:
            raise InputError('there is no label; give "flag" (true or false) or "types"')
        return LabelledRow(source.document, bool(named), named)
    if flag not in _FLAGS:
        raise InputError(f'"flag" is "{flag:.20}", not true or false')
    if named and not _FLAGS[flag]:
        raise InputError('"flag" is false, yet "types" is not empty')
    return LabelledRow(source.document, _FLAGS[flag], named)


def _cell(source: Source, name: str) -> str | None:
    column = find_column(list(source.cells), name)
    return None if column is None else fold(text_of(source.cells[column])).text.strip()
