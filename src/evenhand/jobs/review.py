"""Takes documents of different runs through the agent together, and gives each run its own results."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from evenhand.api import Evenhand
from evenhand.core.charter import Charter
from evenhand.core.document import Document
from evenhand.core.events import Event
from evenhand.core.result import Result
from evenhand.render.publishing import publishable_document

Steps = Sequence[tuple[str, dict[str, Any]]]
"""Features by name, each with its options."""

LAST_EVENTS = ("analysis_complete", "analysis_error")
_LONG_TEXT = 20_000


@dataclass(frozen=True)
class Plan:
    """What to do with a document."""

    steps: Steps
    charter: Charter
    charter_id: int | None = None
    """None for a charter that is not stored, whose runs are not either."""

    @property
    def feature(self) -> str:
        return self.steps[0][0]


def new_id() -> str:
    return str(uuid.uuid4())


def is_slow(document: Document) -> bool:
    return document.image is not None or len(document.text) > _LONG_TEXT


def review(
    engine: Evenhand,
    plan: Plan,
    documents: Sequence[tuple[str, Document]],
    trace_id: str,
    on_event: Callable[[dict[str, Any]], None] | None,
) -> list[dict[str, Result]]:
    """For each run id and document, the results by feature. `on_event` hears the events that hold no text."""

    def listen(event: Event) -> None:
        if on_event and event.event not in LAST_EVENTS:
            on_event(event.model_dump(mode="json", exclude={"run_id"}))

    def run(steps: Steps, given: list[Document]) -> list[dict[str, Result]]:
        listener = listen if on_event else None
        rows = engine.run_together(steps, given, charter=plan.charter, run_id=trace_id, on_event=listener)
        return [{feature: result for (feature, _), result in zip(steps, row, strict=True)} for row in rows]

    # Beside other features, what is translated is what will be published: masked and corrected.
    afterwards = [step for step in plan.steps[1:] if step[0] == "translate"]
    originals = [document for _, document in documents]
    reviewed = run([step for step in plan.steps if step not in afterwards], originals)
    if afterwards:
        published = [publishable_document(*pair) for pair in zip(originals, reviewed, strict=True)]
        reviewed = [done | later for done, later in zip(reviewed, run(afterwards, published), strict=True)]
    for (run_id, _), results in zip(documents, reviewed, strict=True):
        for result in results.values():
            result.metadata.run_id = run_id
    return reviewed
