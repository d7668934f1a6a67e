"""One row of a table, as a document."""

import re
from collections.abc import Mapping

from evenhand.core.document import Document
from evenhand.core.source import Cell, Source, text_of
from evenhand.documents.columns import Layout, stem

_LANGUAGE_CODE = re.compile(r"[a-z]{2}(?:[-_]\w{2,4})?", re.IGNORECASE)
_OPENS_AS_HTML = re.compile(r"\s*<(?:p|div|ul|ol|h[1-6]|blockquote)[\s>]", re.IGNORECASE)
_HTML_INSIDE = re.compile(r"</(?:p|div|a|strong|em|b|i|li|span)>|<br ?/?>", re.IGNORECASE)


def source_of(
    cells: Mapping[str, Cell], layout: Layout, number: int, where: str, rank: int, *, untouched: bool = False
) -> Source:
    """A row without an id gets `rank`. `untouched` keeps the characters of a text that a program sent."""
    filled = {
        role: [column for column in columns if text_of(cells.get(column)).strip()]
        for role, columns in layout.columns.items()
    }
    values = {role: text_of(cells[columns[0]]) for role, columns in filled.items() if columns}
    for role in values.keys() & {"title", "text"}:
        localised = stem(filled[role][0]) != filled[role][0]
        if localised or not untouched:
            values[role] = _as_read(values[role], localised)
    row_id: str | int = values["id"].strip() if "id" in values else rank
    text, title = values.get("text", ""), values.get("title", "")
    if not (text.strip() or title.strip()):
        document = Document(id=row_id, error=f"{where}: the row has neither a text nor a title")
    else:
        language = _LANGUAGE_CODE.fullmatch(values.get("lang", "").strip())
        others = tuple(f"column {column}" for column in filled.get("text", [])[1:])
        category = values.get("category", "").strip() or None
        document = Document(text, title, row_id, category, language[0] if language else None, not_checked=others)
    return Source(document, row=number, cells=cells, roles=layout.roles)


def _as_read(text: str, localised: bool) -> str:
    if _HTML_INSIDE.search(text) and (localised or _OPENS_AS_HTML.match(text)):
        from evenhand.documents.markup import text_of_html

        return text_of_html(text, with_links=True)
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()
