"""What a masker does. To it a document is any strings that belong together: a title, a text, a model's last reply."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

from evenhand.tools.encoder.protocol import Reading

EntityType = Literal["PERSONNE", "EMAIL", "TELEPHONE", "ADRESSE", "IBAN", "IDENTIFIANT"]
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)
PLACEHOLDER = re.compile(rf"\[({'|'.join(ENTITY_TYPES)})_([0-9]{{1,30}})\]")
BIRTH_DATE = "birth_date"
"""The source of an IDENTIFIANT that is a date of birth."""

Passages = Sequence[tuple[int, Reading]]
"""The encoder's readings of one string, each with the offset at which its passage starts."""


@dataclass(frozen=True, slots=True)
class Mention:
    """One occurrence of personal data in one string."""

    type: EntityType
    start: int
    end: int
    source: str
    """The pattern's id, or `model`."""
    score: float = 1.0
    identity: str = ""
    """The same for every mention of one person or number, however it is written."""


@dataclass(frozen=True)
class Detection:
    """What one document holds."""

    mentions: Sequence[Sequence[Mention]]
    """For each string, in order and without overlap."""
    keywords: Sequence[str] = ()
    """Organisations and places, which stay."""
    names_unchecked: str | None = None
    """Why the model did not look for names and addresses. Some may then be missing."""


@dataclass(frozen=True)
class Masked:
    """One document without its personal data."""

    texts: Sequence[str]
    mapping: Mapping[str, str]
    """From each placeholder to the characters that it replaced."""
    names_unchecked: str | None = None
    """Why the model did not look for names and addresses. When this is set, `texts` must not leave the machine."""

    def restore(self, text: str) -> str:
        """Puts this document's data back in a masked text or a reply. Other placeholders are left as they are."""
        return restore(text, self.mapping)


def restore(text: str, mapping: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: mapping.get(found[0], found[0]), text)


class Masker(Protocol):
    """Safe to call from several threads."""

    def find(
        self, documents: Sequence[Sequence[str]], readings: Sequence[Sequence[Passages]] | None = None
    ) -> list[Detection]:
        """`readings`, by document and string, spare the encoder a second pass."""

    def mask(self, documents: Sequence[Sequence[str]]) -> list[Masked]:
        """No two documents of one call share a placeholder."""
