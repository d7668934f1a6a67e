"""The bodies of our own routes."""

import base64
from dataclasses import replace
from datetime import datetime
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, Self, TypeVar

from fastapi import Form, UploadFile
from pydantic import BaseModel, ConfigDict, Field, StrictInt

from evenhand.core.charter import Name
from evenhand.core.document import Document
from evenhand.core.errors import InputError
from evenhand.core.result import Result
from evenhand.features.installed import feature_names, load_feature
from evenhand.server.access import Caller
from evenhand.server.bodies import parse_json
from evenhand.store.charters import DEFAULT
from evenhand.store.models import Batch, BatchStatus, Origin, Run, RunStatus
from evenhand.store.summary import stored_results

Item = TypeVar("Item")
Label = Annotated[str, Field(max_length=2000)]
MULTIPART = Form(media_type="multipart/form-data")

if TYPE_CHECKING:
    AnyResult = Result
    FeatureName = str
else:
    AnyResult = reduce(or_, [*(load_feature(name).result_model for name in feature_names()), Result])
    FeatureName = Literal[tuple(feature_names())]


class Given(BaseModel):
    """A misspelt field is refused, not passed over."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Shown(BaseModel):
    model_config = ConfigDict(
        from_attributes=True, use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


class DocumentIn(Given):
    id: Label | StrictInt | None = None
    text: str = ""
    title: str = ""
    category: Label | None = None
    """The category that the author chose."""
    lang: Annotated[str, Field(max_length=35)] | None = None
    image: str | None = None
    """A picture, in base64 or as a data URL."""

    def document(self) -> Document:
        given = Document(self.text, self.title, self.id, self.category, self.lang)
        return given if self.image is None else with_picture(given, self.image)


class Choices(Given):
    options: dict[str, Any] = Field(default_factory=dict)
    """GET /v1/features lists each feature's."""
    charter: Name = DEFAULT
    """The name of a stored charter."""


class FileChoices(Given):
    file: UploadFile
    options: str = "{}"
    """A JSON object."""
    charter: Name = DEFAULT

    def parsed_options(self) -> dict[str, Any]:
        if not isinstance(options := parse_json(self.options), dict):
            raise InputError("options must be a JSON object")
        return options


class Page(Shown, Generic[Item]):
    items: list[Item]
    total: int
    offset: int
    limit: int


class RunView(Shown):
    id: str
    batch_id: str | None
    position: int
    """In its batch, from 0."""
    origin: Origin
    feature: str
    status: RunStatus
    outcome: str | None
    needs_action: bool | None
    created_at: datetime
    finished_at: datetime | None
    result: AnyResult | None
    other_results: dict[str, AnyResult]
    """Those of a batch's further features, by name."""
    may_change: bool
    """Whether the caller may cancel or delete it."""

    @classmethod
    def of(cls, run: Run, caller: Caller) -> Self:
        results = stored_results(run)
        columns = {name: getattr(run, name) for name in cls.model_fields if name != "may_change"}
        columns |= {
            "batch_id": None if run.single else run.batch_id,
            "result": results.pop(run.feature, None),
            "other_results": results,
        }
        return cls(**columns, may_change=run.single and caller.may_change(run.owner))


class BatchView(Shown):
    id: str
    name: str
    features: list[str]
    charter: str
    status: BatchStatus
    total: int
    completed: int
    """Items that have a result, failed ones included."""
    failed: int
    needs_action: int
    waiting: int
    """Contributions in the queue that need a person and have no decision."""
    decided: int
    has_file: bool
    """Whether it was read from a file."""
    columns: list[str]
    """The file's own."""
    personal_columns: list[str]
    """Those that look personal and are never masked: drop them from a file that is to be published."""
    notes: list[str]
    """Choices that were made in reading it."""
    created_at: datetime
    finished_at: datetime | None
    may_change: bool
    """Whether the caller may cancel or delete it."""

    @classmethod
    def of(cls, batch: Batch, caller: Caller) -> Self:
        columns = {name: getattr(batch, name) for name in cls.model_fields if name != "may_change"}
        return cls(**columns, may_change=caller.may_change(batch.owner))


def with_picture(document: Document, encoded: str) -> Document:
    """A picture that cannot be decoded fails its own document, not its batch."""
    data = encoded.partition(",")[2] if encoded.startswith("data:") else encoded
    try:
        return replace(document, image=base64.b64decode("".join(data.split()), validate=True))
    except ValueError:
        return replace(document, error="a picture must be base64 or a data URL: the server opens no path or URL")
