"""Word's runs: stretches of text with one formatting."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

CHARACTERS = frozenset(qn(f"w:{tag}") for tag in ("br", "cr", "noBreakHyphen", "ptab", "t", "tab"))
"""The children of a run that make its text."""


def cut(run: Any, start: int, edges: Sequence[int]) -> list[Any]:
    """The run in pieces. Halving keeps a long run with many findings from being copied once for each."""
    if not edges:
        return [run]
    middle = len(edges) // 2
    tail = _split(run, edges[middle] - start)
    return [*cut(run, start, edges[:middle]), *cut(tail, edges[middle], edges[middle + 1 :])]


def _split(run: Any, at: int) -> Any:
    """Moves what follows a run's first `at` characters into a new run with the same formatting, just after it."""
    tail = OxmlElement("w:r")
    seen = 0
    for child in list(run):
        if child.tag == qn("w:rPr"):
            tail.append(deepcopy(child))
            continue
        text = str(child) if child.tag in CHARACTERS else ""
        if seen >= at:
            tail.append(child)
        elif seen + len(text) > at:
            rest = deepcopy(child)
            for element, piece in ((child, text[: at - seen]), (rest, text[at - seen :])):
                element.text = piece
                element.set(qn("xml:space"), "preserve")
            tail.append(rest)
        seen += len(text)
    run.addnext(tail)
    return tail
