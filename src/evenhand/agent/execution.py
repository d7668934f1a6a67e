"""Runs a feature's workflow on some cases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from evenhand.agent.case import Case
from evenhand.core.errors import ConfigurationError
from evenhand.core.result import Result
from evenhand.features.shape import Run, Workflow
from evenhand.tools.watching import Stopwatch


def by_options(cases: Sequence[Case], run: Run) -> Iterator[tuple[Run, list[Case]]]:
    """Cases that share their options, which refinement makes differ, with a run that carries them."""
    groups: dict[str, list[Case]] = {}
    for case in cases:
        groups.setdefault("" if case.options is run.options else repr(case.options), []).append(case)
    for group in groups.values():
        yield replace(run, options=group[0].options), group


def execute(workflow: Workflow, run: Run, cases: Sequence[Case]) -> None:
    try:
        results = _invoke(workflow, {"run": run, "documents": [case.document for case in cases]})
        if len(results) != len(cases):
            raise ConfigurationError(f"{workflow.id} gave {len(results)} results for {len(cases)} documents")
    except Exception as error:
        if len(cases) == 1:
            cases[0].error = error
        else:
            # Halving finds the documents at fault, so that they fail alone.
            execute(workflow, run, cases[: len(cases) // 2])
            execute(workflow, run, cases[len(cases) // 2 :])
        return
    for case, result in zip(cases, results, strict=True):
        case.attempt = _grounded(result)


def _invoke(workflow: Workflow, state: dict[str, Any]) -> Sequence[Result]:
    events, counts = state["run"].events, {"documents": len(state["documents"])}
    if not events.subscribers:
        return list(workflow.graph.invoke(state)["results"])
    watches: dict[str, Stopwatch] = {}
    updates: Iterator[Any] = workflow.graph.stream(state, stream_mode=["tasks", "values"])
    try:
        for mode, update in updates:
            if mode == "values":
                state = update
            elif update["id"] in watches:
                watches.pop(update["id"]).stop(counts, update["error"])
            else:
                watches[update["id"]] = Stopwatch(events, f"{workflow.id}.{update['name']}", counts)
    finally:
        for watch in watches.values():
            watch.stop({}, error=True)
    return list(state["results"])


def _grounded(result: Result) -> Result:
    kept = [finding for finding in result.findings if result.is_grounded(finding)]
    if dropped := len(result.findings) - len(kept):
        result.findings = kept
        result.warnings.append(f"Findings that were not at their offsets were dropped: {dropped}.")
    return result
