"""A Word file reduced to its shown words and their formatting.

It is built from what is known to be harmless, so that whatever else a file can hold is left behind.
"""

import io
import re
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from docx.opc.constants import RELATIONSHIP_TYPE as RELATION
from docx.opc.part import Part
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsmap, qn
from docx.package import Package
from lxml import etree


def _tags(names: str) -> frozenset[str]:
    return frozenset(qn(name if ":" in name else f"w:{name}") for name in names.split())


_STORIES = (RELATION.OFFICE_DOCUMENT, RELATION.HEADER, RELATION.FOOTER, RELATION.FOOTNOTES, RELATION.ENDNOTES)
_DEFINITIONS = (RELATION.STYLES, RELATION.NUMBERING, RELATION.SETTINGS, RELATION.THEME)
_NAMESPACES = {prefix: nsmap[prefix] for prefix in ("w", "r", "a")}

_STRUCTURE = _tags("body footnote endnote tbl tr tc p")
_PROPERTIES = _tags("pPr rPr sectPr tblPr tblPrEx tblGrid trPr tcPr")
_IN_A_RUN = _tags(
    "t tab br cr ptab noBreakHyphen fldChar instrText separator continuationSeparator "
    "footnoteRef footnoteReference endnoteRef endnoteReference"
)
_NOT_SHOWN = _tags("del moveFrom sdtPr sdtEndPr") | {
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
}
_NOT_FORMATTING = _tags(
    "tblCaption tblDescription printerSettings aliases rsid numPicBullet lvlPicBulletId a:extLst a:custClrLst"
)
_SETTINGS = _tags("mirrorMargins defaultTabStop autoHyphenation evenAndOddHeaders compat themeFontLang")
_NAMES_A_STYLE = _tags("pStyle rStyle tblStyle basedOn next link numStyleLink styleLink")
_PAGE_FIELD = re.compile(r"\s*(PAGE|NUMPAGES)\b")


def skeleton(original: BinaryIO, revise: Callable[[Any], None]) -> BinaryIO:
    """`revise` is given the root of each part that was kept, to change its words."""
    source, package = Package.open(original), Package()
    main = source.main_document_part
    parts = [(r, r.target_part) for r in main.rels.values() if r.reltype in _STORIES[1:] + _DEFINITIONS]
    roots = {part: _reduced(part, relation.reltype) for relation, part in parts}
    roots[main] = _reduced(main, RELATION.OFFICE_DOCUMENT)
    _rename_own_styles(list(roots.values()))
    copies = {}
    for part, root in roots.items():
        revise(root)
        blob = etree.tostring(root, encoding="UTF-8", standalone=True)
        copies[part] = Part(part.partname, part.content_type, blob, package)
    package.relate_to(copies[main], RELATION.OFFICE_DOCUMENT)
    for relation, part in parts:
        if not (relation.reltype == RELATION.THEME and part.rels):  # Such a theme is made of pictures.
            copies[main].load_rel(relation.reltype, copies[part], relation.rId)
    package.save(stream := io.BytesIO())
    return stream


def _reduced(part: Part, kind: str) -> Any:
    given = parse_xml(part.blob)
    root = given.makeelement(given.tag, nsmap=_NAMESPACES)
    if kind in _STORIES:
        root.extend(kept for child in given for kept in _shown(child))
        _keep_page_fields(root)
    else:
        root.extend(kept for kept in _formatting(given)[:] if kind != RELATION.SETTINGS or kept.tag in _SETTINGS)
    return root


def _shown(element: Any) -> Iterator[Any]:
    """Links, insertions and content controls give way to their words. A text box follows its paragraph."""
    if element.tag in _PROPERTIES:
        yield _formatting(element)
    elif element.tag == qn("w:r"):
        run = _bare(element)
        run.extend(_formatting(child) for child in element.iterchildren(qn("w:rPr")))
        run.extend(_bare(child, child.text) for child in element.iterchildren(*_IN_A_RUN))
        yield run
    elif element.tag in _STRUCTURE:
        copy = _bare(element)
        copy.extend(kept for child in element for kept in _shown(child))
        yield copy
        if element.tag == qn("w:p"):
            yield from (kept for box in _text_boxes(element) for kept in _shown(box))
    elif element.tag == qn("w:fldSimple") and (page := _PAGE_FIELD.match(element.get(qn("w:instr"), ""))):
        field = OxmlElement("w:fldSimple", {qn("w:instr"): page[1]})
        field.extend(kept for child in element for kept in _shown(child))
        yield field
    elif element.tag not in _NOT_SHOWN:
        yield from (kept for child in element for kept in _shown(child))


def _text_boxes(element: Any) -> Iterator[Any]:
    for child in element:
        if child.tag == qn("w:txbxContent"):
            yield child
        elif child.tag not in _NOT_SHOWN:
            yield from _text_boxes(child)


def _is_formatting(element: Any) -> bool:
    """An element with an author is a tracked change."""
    is_known = etree.QName(element).namespace in (nsmap["w"], nsmap["a"])
    names_a_list = element.tag == qn("w:name") and element.getparent().tag == qn("w:abstractNum")
    return is_known and not (element.tag in _NOT_FORMATTING or qn("w:author") in element.attrib or names_a_list)


def _formatting(element: Any) -> Any:
    copy = _bare(element)
    copy.extend(_formatting(child) for child in element.iterchildren(etree.Element) if _is_formatting(child))
    return copy


def _bare(element: Any, text: str | None = None) -> Any:
    """Without its children, the name of a theme, or the marks of who edited it when."""
    copy = element.makeelement(element.tag, nsmap=_NAMESPACES)
    for name, value in element.items():
        known = etree.QName(name)
        if known.namespace in (None, nsmap["w"], nsmap["r"]) and not known.localname.startswith("rsid"):
            copy.set(name, "" if name == "name" else value)
    if text:
        copy.text = text
        copy.set(qn("xml:space"), "preserve")
    return copy


def _keep_page_fields(root: Any) -> None:
    """Any other field becomes the words that it shows: its code can hold an address or a path."""
    open_fields: list[list[Any]] = []
    kept = set()
    marks = list(root.iter(qn("w:fldChar"), qn("w:instrText")))
    for mark in marks:
        kind = mark.get(qn("w:fldCharType"))
        if kind == "begin":
            open_fields.append([])
        if open_fields:
            open_fields[-1].append(mark)
            field = open_fields.pop() if kind == "end" else []
            codes = [own for own in field if own.text]
            if page := _PAGE_FIELD.match("".join(code.text for code in codes)):
                codes[0].text = page[1]
                kept |= {*field} - {*codes[1:]}
    for mark in marks:
        if mark not in kept:
            mark.getparent().remove(mark)


def _rename_own_styles(roots: list[Any]) -> None:
    """People name a style after themselves, or their firm."""
    names: dict[str, str] = {}
    for style in (style for root in roots for style in root.iter(qn("w:style"))):
        if style.get(qn("w:customStyle")) in ("1", "true", "on"):
            name = names.setdefault(style.get(qn("w:styleId")), f"Own{len(names) + 1}")
            style.set(qn("w:styleId"), name)
            for label in style.iterchildren(qn("w:name")):
                label.set(qn("w:val"), name)
    for use in (use for root in roots for use in root.iter(*_NAMES_A_STYLE)):
        if use.get(qn("w:val")) in names:
            use.set(qn("w:val"), names[use.get(qn("w:val"))])
