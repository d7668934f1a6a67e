"""DOCX in, as one document: the body with its tables and text boxes, then headers, footers and notes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE as RELATION
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.source import Anchor, Source
from evenhand.documents.archives import members_of
from evenhand.documents.options import MAX_FILE_BYTES, ReadOptions, too_long

_MAX_XML_BYTES = MAX_FILE_BYTES // 2  # As a tree it takes over ten times the room.
_MARGINS = (RELATION.HEADER, RELATION.FOOTER, RELATION.FOOTNOTES, RELATION.ENDNOTES)
_UNREAD = {
    RELATION.IMAGE: "pictures",
    RELATION.CHART: "charts",
    RELATION.DIAGRAM_DATA: "diagrams",
    RELATION.A_F_CHUNK: "embedded documents",
    RELATION.OLE_OBJECT: "embedded documents",
}
# A second copy of a text box, for old versions of Word, and the tracked changes that take words away.
_NOT_SHOWN = ("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", qn("w:del"), qn("w:moveFrom"))


def read(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    members_of(path, name, 2 * MAX_FILE_BYTES)
    if not members_of(path, name, _MAX_XML_BYTES, (".xml", ".rels")):
        raise InputError(f"{name}: this is an old .doc file; save it as .docx")
    with path.open("rb") as stream:
        word = docx.Document(stream)
    lines: list[str] = []
    anchors: list[Anchor] = []
    at = 0
    for paragraph in _paragraphs(word.element.body):
        for rank, run, text in paragraph:
            # Word shows no comment inside a text box.
            if next(run.iterancestors(qn("w:txbxContent")), None) is None:
                anchors.append(Anchor(at, at + len(text), rank))
            at += len(text)
        lines.append("".join(text for _, _, text in paragraph))
        at += 1
        if at > options.max_text_bytes + 1:
            raise InputError(too_long(name, options))
    relations = [relation for relation in word.part.rels.values() if not relation.is_external]
    margins = (parse_xml(r.target_part.blob) for kind in _MARGINS for r in relations if r.reltype == kind)
    # The header of the first page is often that of the others again.
    lines += dict.fromkeys("".join(text for _, _, text in runs) for root in margins for runs in _paragraphs(root))
    unread = tuple(dict.fromkeys(_UNREAD[relation.reltype] for relation in relations if relation.reltype in _UNREAD))
    error = None if lines else f"{name}: the document has no text"
    yield Source(Document("\n".join(lines), id=name, error=error, not_checked=unread), anchors=tuple(anchors))


def _paragraphs(root: Any) -> list[list[tuple[int, Any, str]]]:
    """For each paragraph that has words, its runs, each with its rank under `root` and its text."""
    paragraphs: dict[Any, list[tuple[int, Any, str]]] = {}
    for rank, run in enumerate(root.iter(qn("w:r"))):
        if next(run.iterancestors(*_NOT_SHOWN), None) is None and (text := run.text):
            paragraphs.setdefault(next(run.iterancestors(qn("w:p")), None), []).append((rank, run, text))
    return [runs for runs in paragraphs.values() if any(text.strip() for _, _, text in runs)]
