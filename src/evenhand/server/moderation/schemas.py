"""The bodies of the queue's routes."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from evenhand.core.charter import Name, Words
from evenhand.core.document import FieldName
from evenhand.core.result import Versions
from evenhand.features.charter.result import ValidationResult
from evenhand.server.schemas import Given, Label, Page, Shown
from evenhand.store.queue.models import EngineVerdict, Ruling
from evenhand.tools.masking.protocol import EntityType

MOST_NAMED = 1000
Language = Literal["en", "fr"]
Part = Literal["decision", "category", "grounds", "masks", "statement"]


class MaskIn(Given):
    """Some characters to hide, in code points of the original."""

    field: FieldName = "text"
    start: int = Field(ge=0)
    end: int = Field(ge=1)
    type: EntityType


class Mask(Shown):
    field: FieldName
    start: int
    end: int
    type: EntityType
    placeholder: str


class Masking(Shown):
    source: Literal["engine", "moderator"]
    complete: bool
    """False if the engine could not look for everything, names above all."""
    masks: list[Mask]
    title: str | None
    """As it would be published: masked, and corrected if the batch corrects. Null if masking failed."""
    text: str | None


class Standing(Shown):
    """What moderators have settled about a contribution."""

    decision: Ruling | None = None
    decided_by: str | None = None
    decided_at: datetime | None = None
    category: str | None = None
    """Null while the engine's stands, as are `masks`."""
    masks: list[Mask] | None = None
    grounds: list[str] = Field(default_factory=list)
    """The charter's rules on which it is rejected."""
    statement: str | None = None
    """The statement of reasons for its author."""


class LogEntry(Standing):
    """One change, and all that stood after it."""

    run_id: str
    """The contribution's `id`."""
    revision: int
    action_id: str
    """Shared by the changes of one request, which are undone by it."""
    undoes: str | None
    """The action that this one undid."""
    changes: list[Part]
    moderator: str
    """The key's name; `local` without a key."""
    key_id: str
    created_at: datetime
    versions: Versions
    """Of what the engine's verdict was made with."""


class LogLine(LogEntry):
    batch_id: str
    position: int
    verdict: EngineVerdict
    excerpt: str
    """The contribution's first words, masked if it is."""


class Duplicates(Shown):
    id: str
    """List its members with `group_id`."""
    size: int
    """The members that have the same decision as this one, itself included."""
    revision: int


class QueueItem(Shown):
    id: str
    """Its run's. The id that it came with is `result.id`."""
    batch_id: str
    position: int
    revision: int
    """To send back with a decision."""
    received_at: datetime
    charter: str
    charter_number: int
    verdict: EngineVerdict
    """The engine's."""
    needs_person: bool
    category: str | None
    """The moderator's, or else the engine's."""
    language: str | None
    group: Duplicates
    result: ValidationResult
    masking: Masking | None
    """Null if the batch did not mask and nobody has: `/v1/queue/{id}/masking` then proposes one."""
    latest: LogEntry | None
    """What stands, and who last changed it."""


class StateCounts(Shown):
    waiting: int = 0
    """Undecided, and in need of a person."""
    undecided: int = 0
    decided: int = 0
    all: int = 0


class QueueCounts(Shown):
    """Contributions by each value of a filter, under all the other filters."""

    state: StateCounts
    verdict: dict[str, int]
    category: dict[str, int]
    finding_type: dict[str, int]
    language: dict[str, int]


class QueuePage(Page[QueueItem]):
    """`total` counts rows, of which a group is one."""

    contributions: int
    counts: QueueCounts


class Reasons(Given):
    """What a statement of reasons is drafted from."""

    grounds: list[Name] | None = Field(default=None, max_length=100)
    """Rules of the charter, found by the engine or not. By default those that it found."""
    explanation: Words | None = None
    """The moderator's own account of the facts."""
    legal_ground: Words | None = None
    """For content that is held to be illegal: the law, and why it applies."""
    after_notice: bool = False
    """Whether somebody reported it."""
    language: Language | None = None
    """By default the author's, or else English."""


class Draft(Shown):
    statement: str
    language: Language
    grounds: list[str]
    has_contact: bool
    """Whether the charter's `appeals` says where to complain."""


class Target(Given):
    id: Label
    revision: int = Field(ge=0)
    """As last seen."""
    group_revision: int | None = None
    """Its `group.revision` as last seen, to apply the change to all that it stands for."""


class DecisionRequest(Given):
    """What is left out stays as it is."""

    items: list[Target] = Field(min_length=1, max_length=MOST_NAMED)
    decision: Literal["accept", "reject", "reopen"] | None = None
    reasons: Reasons | None = None
    """With `reject`. Each contribution gets a statement of its own."""
    category: Words | None = None
    masks: list[MaskIn] | None = Field(default=None, max_length=5000)
    """All that one contribution is to have."""
    statement: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20_000)] | None = None
    """Instead of the draft, for one contribution that is rejected."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (self.decision, self.category, self.masks, self.statement) == (None,) * 4:
            raise ValueError("give a decision, a category, masks or a statement")
        if self.reasons and self.decision != "reject":
            raise ValueError("reasons go with the decision to reject")
        return self


class UndoRequest(Given):
    action_id: Label
    ids: list[Label] | None = Field(default=None, min_length=1, max_length=MOST_NAMED)
    """Only these of its contributions."""


class Action(Shown):
    action_id: str
    count: int
    """The contributions that it changed."""
    items: list[QueueItem]
    """The first 200 of them, those that were named first."""


class Conflict(Shown):
    detail: str
    conflicts: list[LogEntry]
    """The latest change to each contribution in the way, 100 at most. Empty if a group has only grown."""
