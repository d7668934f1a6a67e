"""A community's charter, as its TOML file gives it."""

import hashlib
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from evenhand.core.finding import Severity

Name = Annotated[str, StringConstraints(pattern=r"^[^\W_][\w-]*$", max_length=64)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Wording = Words | dict[Literal["en", "fr"], Words]
"""One sentence, or one for each language."""

Movable = Literal["attack", "threat", "discrimination", "spam", "off_topic", "bias"]
MOVABLE_THRESHOLDS: tuple[str, ...] = get_args(Movable)

BUILT_IN_GROUNDS = ("attack", "threat", "discrimination", "spam", "off_topic", "false_information")
BUILT_IN_ASPECTS = ("proposal", "constructive_criticism", "question", "experience")


def in_language(wording: Wording, language: str) -> str:
    if isinstance(wording, str):
        return wording
    return next((words for code, words in wording.items() if code == language), next(iter(wording.values()), ""))


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class Ground(Strict):
    """One rule of the charter."""

    description: Wording
    """The clause, as an author would be told it."""
    patterns: list[Words] = Field(default_factory=list, max_length=5000)
    """Words or patterns that break it, in any language."""
    unless: list[Words] = Field(default_factory=list, max_length=5000)
    severity: Severity = "medium"
    """Of the patterns: high rejects, medium sends to review, low only reports."""
    enabled: bool = True


class Category(Strict):
    description: Words
    examples: list[Words] = Field(default_factory=list, max_length=500)


class Thresholds(Strict):
    review: float | None = Field(default=None, gt=0, le=1)
    reject: float | None = Field(default=None, gt=0, le=1)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.review is not None and self.reject is not None and self.review > self.reject:
            raise ValueError("review must not be above reject")
        return self


class Charter(Strict):
    """docs/charters.md describes each part."""

    format: Literal[1] = 1
    name: Words
    community: Words
    subject: Words
    persona: Words | None = None
    """Who a language model is told that it is."""
    appeals: Wording | None = None
    """Where an author can contest a rejection: an address or a page, for statements of reasons."""
    subject_examples: list[Words] = Field(default_factory=list, max_length=500)
    rules: dict[Name, Ground] = Field(default_factory=dict, max_length=100)
    encouraged: dict[Name, Wording] = Field(default_factory=dict)
    categories: dict[Words, Category] = Field(default_factory=dict, max_length=100)
    thresholds: dict[Movable, Thresholds] = Field(default_factory=dict)
    allowed_terms: list[Words] = Field(default_factory=list, max_length=5000)
    """Words and phrases that are never a finding."""
    silenced_rules: list[Words] = Field(default_factory=list)
    """Ids of packaged rules to leave out."""

    @model_validator(mode="after")
    def _checkable(self) -> Self:
        for name, ground in self.rules.items():
            if name not in BUILT_IN_GROUNDS and not ground.patterns:
                raise ValueError(f"rules.{name} needs patterns, or one of the names {', '.join(BUILT_IN_GROUNDS)}")
        if unknown := set(self.encouraged) - set(BUILT_IN_ASPECTS):
            raise ValueError(f"encouraged.{min(unknown)} is not one of {', '.join(BUILT_IN_ASPECTS)}")
        return self

    @cached_property
    def version(self) -> str:
        """Changes whenever the content does."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:12]
