"""The seven nodes of the orchestrator."""

import time
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version

from evenhand.agent.case import Case
from evenhand.agent.execution import by_options, execute
from evenhand.agent.preflight import check_document, check_tools
from evenhand.agent.router import SelectionPlan, route
from evenhand.core.errors import EvenhandError, describe
from evenhand.core.result import Result
from evenhand.features.shape import Evaluation, Feature, Run, Workflow


@dataclass
class Job:
    """One batch's way through the agent."""

    feature: Feature
    run: Run
    cases: list[Case]
    pending: list[Case]
    """The cases that the current round works on."""
    workflow: Workflow = field(init=False)
    plan: SelectionPlan = field(init=False)
    preflight_score: float = 0.0
    iteration: int = 0
    phases: list[str] = field(default_factory=list)
    started: float = field(default_factory=time.perf_counter)
    results: list[Result] = field(default_factory=list)


def request_plan(job: Job) -> None:
    run, _ = next(by_options(job.pending, job.run))
    job.workflow, job.plan = route(job.feature, job.cases[0].document.input_type, run)


def preflight_eval(job: Job) -> None:
    for case in job.pending:
        try:
            check_document(case.document, job.run.settings)
        except EvenhandError as error:
            case.error = error
    # Tools load here, and not at all for a batch with nothing to read.
    job.pending = [case for case in job.pending if not case.error]
    try:
        job.preflight_score = check_tools(job.plan, job.run.tools) if job.pending else 0.0
    except EvenhandError as error:
        for case in job.pending:
            case.error = error
        job.pending = []


def execute_workflow(job: Job) -> None:
    for run, cases in by_options(job.pending, job.run):
        execute(job.workflow, run, cases)


def posthoc_eval(job: Job) -> None:
    for case in job.pending:
        if case.attempt and not (case.attempt.text or case.attempt.title or case.attempt.findings):
            case.judge(None)  # A picture with no words leaves nothing to evaluate.
    for run, cases in by_options([case for case in job.pending if case.attempt], job.run):
        attempts = [case.attempt for case in cases if case.attempt]
        for case, evaluation in zip(cases, _evaluations(job.feature, run, attempts), strict=True):
            case.judge(evaluation)


def _evaluations(feature: Feature, run: Run, attempts: list[Result]) -> list[Evaluation | None]:
    if run.settings.evaluator_enabled:
        try:
            return [evaluation for _, evaluation in zip(attempts, feature.evaluate(run, attempts), strict=True)]
        except Exception as error:  # The results stand without a second opinion.
            for attempt in attempts:
                attempt.skip("evaluation", warning=f"The evaluator failed: {describe(error)}")
    return [None] * len(attempts)


def decide_action(job: Job) -> None:
    settings = job.run.settings
    may_refine = settings.enable_refinement and job.iteration < settings.max_refinement_iterations
    job.pending = [case for case in job.pending if may_refine and case.refined_options()]


def apply_refinement(job: Job) -> None:
    job.iteration += 1
    changed = sorted({name for case in job.pending if case.evaluation for name in case.evaluation.suggested_changes})
    # The evaluator's own words may quote the text, so the event names only what changes.
    reason = f"{len(job.pending)} of {len(job.cases)} failed evaluation; changing {', '.join(changed)}"
    job.run.events.emit(
        "refinement_start", f"Attempt {job.iteration + 1}", iteration_number=job.iteration, reason=reason
    )
    for case in job.pending:
        case.options = case.refined_options() or case.options
        case.refinements += 1


def finalize(job: Job) -> None:
    job.results = [case.conclude(job.feature.result_model) for case in job.cases]
    llm = job.run.llm
    fakes = job.run.tools.fakes(job.plan.tool_preferences) + (["llm"] if llm.is_fake else [])
    seconds = round(time.perf_counter() - job.started, 4)
    for case, result in zip(job.cases, job.results, strict=True):
        metadata = result.metadata
        metadata.run_id = job.run.events.run_id
        metadata.workflow_id = metadata.workflow_id or job.plan.workflow_id
        metadata.execution_time_seconds = seconds
        metadata.router_reasoning, metadata.router_confidence = job.plan.reasoning, job.plan.confidence
        metadata.preflight_score = job.preflight_score if case.best else 0.0
        metadata.llm_provider = metadata.llm_provider or (llm.name if llm.enabled else None)
        metadata.mock_components = sorted({*metadata.mock_components, *fakes})
        metadata.mock_mode = bool(metadata.mock_components)
        metadata.versions.evenhand = _our_version()


@cache
def _our_version() -> str:
    return version("evenhand")
