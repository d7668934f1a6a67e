"""Turns documents and results into the columns of a run, and back."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from evenhand.core.document import Document
from evenhand.core.errors import EvenhandError
from evenhand.core.finding import SEVERITY_RANK, Finding
from evenhand.core.result import Result
from evenhand.core.text import fold
from evenhand.features.installed import load_feature
from evenhand.store.columns import now
from evenhand.store.models import Run

_DOCUMENT_FIELDS = [field.name for field in fields(Document) if field.name != "image"]
_HARM = {"threat": 3, "discrimination": 2, "spam": 0, "off_topic": 0}


def document_columns(document: Document) -> dict[str, Any]:
    return {"document": {name: getattr(document, name) for name in _DOCUMENT_FIELDS}, "image": document.image}


def stored_document(run: Run) -> Document:
    parts: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in run.document.items()
    }
    return Document(**parts, image=run.image)


def result_columns(results: Mapping[str, Result]) -> dict[str, Any]:
    """`results` is by feature, the run's own first."""
    (_, result), *others = results.items()
    needs_person = result.needs_action or result.status == "failed"
    return {
        "status": result.status,
        "outcome": "failed" if result.status == "failed" else result.outcome,
        "needs_action": needs_person,
        "priority": priority(result, needs_person),
        "category": getattr(result, "category", None),
        "language": result.metadata.language,
        "finding_types": finding_types(result),
        "finished_at": now(),
        "search_text": fold(f"{result.title}\n{result.text}").text,
        "result": result.model_dump(mode="json"),
        "other_results": {name: other.model_dump(mode="json") for name, other in others} or None,
    }


def stored_result(feature: str, fields: dict[str, Any]) -> Result:
    try:
        model = load_feature(feature).result_model
    except EvenhandError:  # The package that offered it has been removed.
        model = Result
    return model.model_validate(fields)


def stored_dumps(run: Run) -> dict[str, dict[str, Any]]:
    """Its results by feature, the run's own first. Empty until it has run."""
    return {run.feature: run.result, **(run.other_results or {})} if run.result else {}


def stored_results(run: Run) -> dict[str, Result]:
    return {feature: stored_result(feature, dump) for feature, dump in stored_dumps(run).items()}


def failed_results(run: Run, reason: str) -> dict[str, Result]:
    """What stands for a run that the agent never finished."""
    parts = {name: run.document[name] for name in ("id", "text", "title")}
    parts |= {"status": "failed", "errors": [reason], "not_checked": ["everything"], "metadata": {"run_id": run.id}}
    return {feature: stored_result(feature, parts) for feature, _ in run.steps}


def priority(result: Result, needs_person: bool) -> int:
    """Sorts what needs a person first, and in each group the gravest and surest finding first."""
    return (3000 if needs_person else 6000) - max(map(_gravity, result.findings), default=0)


def _gravity(found: Finding) -> int:
    """Under 3,000. Spam hurts nobody in particular, so even when sure it waits behind a possible threat."""
    harm = _HARM.get(found.type, 1)
    severity = SEVERITY_RANK[found.severity] if harm else min(SEVERITY_RANK[found.severity], SEVERITY_RANK["medium"])
    return 1000 * severity + 250 * harm + int(249 * found.score)


def finding_types(result: Result) -> str:
    return " ".join(["", *sorted({finding.type for finding in result.findings}), ""])
