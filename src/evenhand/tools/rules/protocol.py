"""What a rule is, and what a rule matcher does."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field

from evenhand.core.document import Excerpt, FieldName
from evenhand.core.finding import Severity

SHARED_FOLDER = Path(__file__).parent / "data"


class Rule(BaseModel):
    """docs/rules.md describes each field."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: str
    type: str
    severity: Severity
    match: tuple[str, ...] = Field(min_length=1)
    explanation: str
    replace: Mapping[str, str] = Field(default_factory=dict)
    replace_unless: tuple[str, ...] = ()
    advice: str | None = None
    unless: tuple[str, ...] = ()
    unless_sentence: tuple[str, ...] = ()
    unless_text: tuple[str, ...] = ()
    needs_sentence: tuple[str, ...] = ()
    needs_text: tuple[str, ...] = ()
    weak: bool = False
    guarded: bool = True
    fires: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()


class Guard(BaseModel):
    """Wording, such as a denial or a quotation, that disarms the rules near it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: str
    match: tuple[str, ...] = Field(min_length=1)
    covers: Literal["next", "rest", "sentence", "quoted"]
    spares: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class RuleSet:
    """The rule files under `folder/<language>/`, and rules given directly, which serve every language."""

    folder: Path | None = None
    rules: Sequence[Rule] = field(default=())

    def files(self, language: str) -> list[Path]:
        folders = (SHARED_FOLDER, self.folder) if self.folder else ()
        return [path for folder in folders for path in sorted(folder.glob(f"{language}/*.toml"))]

    @cached_property
    def version(self) -> str:
        """Changes whenever a file does."""
        return hashlib.sha256(b"".join(path.read_bytes() for path in self.files("*"))).hexdigest()[:12]


@dataclass(frozen=True, slots=True)
class Hit:
    rule: Rule
    language: str
    field: FieldName
    start: int
    end: int
    replacement: str | None


Sentences = Sequence[tuple[Excerpt, Sequence[str]]]
"""A document's sentences, each with the languages whose rules apply to it."""


class RuleMatcher(Protocol):
    def match(self, rule_set: RuleSet, documents: Sequence[Sentences]) -> list[list[Hit]]:
        """Each document's hits, at offsets in its untouched title and text."""

    def guarded(self, rule_set: RuleSet, sentences: Sentences) -> set[tuple[FieldName, int]]:
        """The characters of one document's words that are denied, quoted or reported rather than asserted."""
