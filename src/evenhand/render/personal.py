"""Spots the columns that a file made for publishing should not keep."""

import re
from functools import lru_cache

from evenhand.core.source import Cell
from evenhand.core.text import fold
from evenhand.render.redaction import Redactor

_HEADER = re.compile(
    r"\b(?:auteur|autrice|author|nom|prenom|(?:first|last|full|sur|user|nick) ?name|pseudo(?:nyme)?|user|utilisateur"
    r"|participant|e? ?mail|courriel|tel|(?:tele)?phone|mobile|portable|contact|add?resse?|ip|naissance|birth\w*|iban"
    r"|signataire|endorser)s?\b|^name$"
)
_CONTACT = re.compile(r"\w@[\w-]{1,63}\.\w|(?<![\w/.,=-])(?:\+\d{1,3}|0)(?:[ .-]?\d){9,10}(?!\w)")
_FREE_TEXT_WORDS = 12


def looks_personal(column: str, cell: Cell, redact: Redactor | None = None) -> bool:
    """By its header; or the cell has free text, a contact detail, or something that was masked in the row's text."""
    if cell in (None, ""):
        return False
    if _has_personal_header(column):
        return True
    if not isinstance(cell, str):
        return False
    return bool(cell.count(" ") >= _FREE_TEXT_WORDS or _CONTACT.search(cell) or (redact and redact(cell) != cell))


@lru_cache(maxsize=1024)
def _has_personal_header(column: str) -> bool:
    return not column.endswith("count") and bool(_HEADER.search(re.sub(r"[\W_]+", " ", fold(column).text).strip()))
