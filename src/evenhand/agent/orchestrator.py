"""The agent's graph: plan, check, execute, evaluate, and refine what failed."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypedDict

from evenhand.agent import phases
from evenhand.agent.case import Case
from evenhand.agent.phases import Job
from evenhand.agent.router import route
from evenhand.core.document import Document
from evenhand.core.errors import InputError, describe
from evenhand.core.result import Result
from evenhand.features.shape import Feature, Graph, Run


class AgentState(TypedDict):
    job: Job


def orchestrate(feature: Feature, run: Run, documents: Sequence[Document]) -> list[Result]:
    """One result for each document of a batch, in order."""
    from langsmith import tracing_context

    cases = [Case(document, run.options) for document in documents]
    job = Job(feature, run, cases, pending=cases)
    try:
        _announce_start(job)
        # LangGraph would otherwise send its state, and so users' text, wherever LANGSMITH_* variables point.
        with tracing_context(enabled=False):
            _graph().invoke({"job": job}, {"recursion_limit": 10 * (run.settings.max_refinement_iterations + 2)})
    except InputError as error:  # No workflow takes this kind of input.
        for case in cases:
            case.error = error
        job.results = [case.conclude(feature.result_model) for case in cases]
    _announce_end(job)
    return job.results


def _announce_start(job: Job) -> None:
    if job.run.events.subscribers:
        workflow, plan = route(job.feature, job.cases[0].document.input_type, job.run)
        job.run.events.emit("workflow_start", plan.reasoning, input_type=workflow.input_type, workflow_id=workflow.id)


def _announce_end(job: Job) -> None:
    events, error = job.run.events, job.cases[0].error
    if error and not any(case.best for case in job.cases):
        details = {"error_type": type(error).__name__, "error_message": describe(error)}
        events.emit("analysis_error", "The analysis failed", "error", **details)
    elif events.subscribers:
        results = [result.model_dump(mode="json") for result in job.results]
        events.emit("analysis_complete", "The analysis is complete", result=results if results[1:] else results[0])


@cache
def _graph() -> Graph:
    from langgraph.graph import END, START, StateGraph

    graph: StateGraph[Any, Any, Any, Any] = StateGraph(AgentState)
    for phase in (
        phases.request_plan,
        phases.preflight_eval,
        phases.execute_workflow,
        phases.posthoc_eval,
        phases.decide_action,
        phases.apply_refinement,
        phases.finalize,
    ):
        graph.add_node(phase.__name__, _announced(phase))
    graph.add_edge(START, "request_plan")
    graph.add_edge("request_plan", "preflight_eval")
    graph.add_conditional_edges("preflight_eval", _has_pending, {True: "execute_workflow", False: "finalize"})
    graph.add_edge("execute_workflow", "posthoc_eval")
    graph.add_edge("posthoc_eval", "decide_action")
    graph.add_conditional_edges("decide_action", _has_pending, {True: "apply_refinement", False: "finalize"})
    graph.add_edge("apply_refinement", "request_plan")
    graph.add_edge("finalize", END)
    return graph.compile()


def _has_pending(state: AgentState) -> bool:
    return bool(state["job"].pending)


def _announced(phase: Callable[[Job], None]) -> Any:
    def node(state: AgentState) -> None:
        job, name = state["job"], phase.__name__
        previous = job.phases[-1] if job.phases else "start"
        job.phases.append(name)
        job.run.events.emit(
            "phase_transition", f"Entering {name}", from_phase=previous, to_phase=name, phase_number=len(job.phases)
        )
        phase(job)

    return node
