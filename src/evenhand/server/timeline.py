"""A run's events, as its caller is given them."""

from typing import Any

from sqlalchemy.orm import Session

from evenhand.core.events import Event
from evenhand.server.dialects.fairsense_bodies import AnalyzeResponse
from evenhand.store.models import Run
from evenhand.store.runs import events_after
from evenhand.store.summary import stored_results


def events_of(session: Session, run: Run, cursor: int = 0) -> tuple[list[Event], int]:
    """Those since `cursor`, with the last one if the run is over, and the next cursor."""
    stored, cursor = events_after(session, run.trace_id, cursor)
    events = [Event(run_id=run.id, **event) for event in stored]
    if run.finished_at:
        events.append(Event(run_id=run.id, timestamp=run.finished_at.timestamp(), **_last(run)))
    return events, cursor


def failure(error_type: str, error_message: str) -> dict[str, Any]:
    context = {"message": "The analysis failed", "error_type": error_type, "error_message": error_message}
    return {"event": "analysis_error", "level": "error", "context": context}


def _last(run: Run) -> dict[str, Any]:
    result = stored_results(run).get(run.feature)
    if result is None:
        return failure("Cancelled", "the run was cancelled")
    if result.status == "failed":
        return failure("AnalysisFailed", "; ".join(result.errors))
    shown = AnalyzeResponse.of(result) if run.origin == "fairsense" else result
    context = {"message": "The analysis is complete", "result": shown.model_dump(mode="json")}
    return {"event": "analysis_complete", "level": "info", "context": context}
