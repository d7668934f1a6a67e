"""Charters: read, tried on samples, and saved as new versions."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any

from fastapi import HTTPException, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from pydantic import Field, ValidationError

from evenhand.core.charter import Charter, Name
from evenhand.core.errors import CharterError, EvenhandError
from evenhand.features.charter.loading import complete_charter
from evenhand.features.charter.result import ValidationResult
from evenhand.jobs.review import Plan
from evenhand.server.gatherer import Ticket
from evenhand.server.planning import LOCAL_ONLY
from evenhand.server.routing import Admin, Client, Moderator, Served, keyed_router
from evenhand.server.schemas import DocumentIn, Given, Shown
from evenhand.store import charters
from evenhand.tools.rules.syntax import Parser

router = keyed_router("charters", "/v1/charters")


class CharterSummary(Shown):
    name: str
    number: int
    """Counts the versions, from 1."""
    version: str
    """As in a result's `metadata.versions.charter`."""
    author: str | None
    """The key's name; null for the charter that the server started with."""
    created_at: datetime


class CharterView(CharterSummary):
    content: Charter


class CharterDraft(Given):
    content: dict[str, Any]
    """The parts of a charter file. What is left out is completed from the packaged charter."""


class CharterEdit(CharterDraft):
    replaces: int | None = None
    """The `number` that was edited, or 0 for a new charter. If another has been saved since, 409."""


class CharterTrial(CharterDraft):
    documents: list[DocumentIn] = Field(min_length=1, max_length=50)


@router.get("")
def list_charters(service: Served, _: Client) -> list[CharterSummary]:
    with service.database.read() as session:
        return [CharterSummary.model_validate(stored) for stored in charters.latest_of_each(session)]


@router.post("/try")
async def try_charter(trial: CharterTrial, service: Served, _: Moderator) -> list[ValidationResult]:
    """Validates samples against a draft, locally. Nothing is stored."""
    plan = Plan([("validate", LOCAL_ONLY)], await run_in_threadpool(_checked, trial.content))
    results = await service.gatherer.review(Ticket(plan, [given.document() for given in trial.documents], owner=None))
    return [ValidationResult.model_validate(result) for result in results]


@router.get("/{name}")
def get_charter(
    name: Name, service: Served, _: Client, number: Annotated[int | None, Query(ge=1, le=1_000_000_000)] = None
) -> CharterView:
    """By default the latest version."""
    with service.database.read() as session:
        if stored := charters.find(session, name, number):
            return CharterView.model_validate(stored)
    raise HTTPException(404, "there is no such charter")


@router.get("/{name}/versions")
def list_charter_versions(name: Name, service: Served, _: Client) -> list[CharterSummary]:
    """Newest first."""
    with service.database.read() as session:
        if versions := charters.history(session, name):
            return [CharterSummary.model_validate(stored) for stored in versions]
    raise HTTPException(404, "there is no such charter")


@router.put("/{name}")
def save_charter(name: Name, edit: CharterEdit, service: Served, caller: Admin) -> CharterView:
    """Later requests use it. Batches under way keep the version that they began with."""
    charter = _checked(edit.content)
    with service.database.write() as session:
        latest = charters.latest_to_replace(session, name)
        number = latest.number if latest else 0
        if edit.replaces not in (None, number):
            raise HTTPException(409, f"the latest version is number {number}")
        saved = charters.save(session, name, charter, caller.name)
    service.planner.charter_changed(name)
    return CharterView.model_validate(saved)


def _checked(content: dict[str, Any]) -> Charter:
    """A refusal gives the place of each fault, so that a form can show it there."""
    try:
        return complete_charter(content)
    except CharterError as error:
        cause = error.__cause__
        found = (
            [(f["loc"], f["msg"]) for f in cause.errors()]
            if isinstance(cause, ValidationError)
            else [*_bad_patterns(content)]
        )
        faults = [
            {"loc": ["body", "content", *place], "msg": message.removeprefix("Value error, "), "type": "charter"}
            for place, message in found or [((), str(error))]
        ]
        raise RequestValidationError(faults) from error


def _bad_patterns(content: dict[str, Any]) -> Iterator[tuple[tuple[str | int, ...], str]]:
    for name, rule in content.get("rules", {}).items():
        for part in ("patterns", "unless"):
            for at, pattern in enumerate(rule.get(part, ())):
                try:
                    Parser({}).pattern(pattern)
                except EvenhandError as error:
                    yield ("rules", name, part, at), str(error)
