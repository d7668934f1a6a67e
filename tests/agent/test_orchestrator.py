import itertools
from dataclasses import replace

import pytest

from evenhand import Document, Evaluation, Evenhand, Feature, Finding, Result, Workflow, WorkflowState
from evenhand.core.errors import InputError
from evenhand.features.shape import Options, pipeline

PHASES = ["request_plan", "preflight_eval", "execute_workflow", "posthoc_eval", "decide_action"]


class Effort(Options):
    effort: int = 0


class Attempt(Result):
    effort: int = 0


def scripted(scores=None, seen=None, **workflow):
    """A feature whose attempts at a text score as `scores[text]` lists, and which raises on "boom"."""

    def work(state):
        if seen is not None:
            seen.append([document.text for document in state["documents"]])
        if any(document.text == "boom" for document in state["documents"]):
            raise RuntimeError("it broke")
        return {"results": [Attempt.of(each, effort=state["run"].options.effort) for each in state["documents"]]}

    def evaluate(run, results):
        marks = [(scores or {}).get(result.text, [1])[result.effort] for result in results]
        more = {"effort": run.options.effort + 1}
        return [Evaluation(mark, mark > 0.8, issues=["too weak"], suggested_changes=more) for mark in marks]

    return Feature("scripted", [Workflow("w", pipeline(WorkflowState, work), **workflow)], Attempt, evaluate, Effort)


def run(feature, texts, **settings):
    events = []
    return list(Evenhand(**settings).run(feature, texts, on_event=events.append)), events


def phases(events):
    return [event.context["to_phase"] for event in events if event.event == "phase_transition"]


def test_a_good_result_goes_round_once():
    (result,), events = run(scripted(), ["fine"])
    assert phases(events) == [*PHASES, "finalize"]
    assert (events[0].event, events[-1].event) == ("workflow_start", "analysis_complete")
    assert {event.run_id for event in events} == {result.metadata.run_id}
    assert (result.metadata.workflow_id, result.metadata.posthoc_score) == ("w", 1)


def test_only_documents_that_failed_evaluation_go_round_again():
    seen = []
    results, events = run(scripted({"weak": [0.2, 0.9]}, seen), ["fine", "weak"])
    assert seen == [["fine", "weak"], ["weak"]]
    assert [(result.effort, result.metadata.refinement_count) for result in results] == [(0, 0), (1, 1)]
    assert phases(events) == [*PHASES, "apply_refinement", *PHASES, "finalize"]
    assert [e.context["iteration_number"] for e in events if e.event == "refinement_start"] == [1]


def test_refinement_is_bounded_and_returns_the_best_attempt():
    (result,), _ = run(scripted({"weak": [0.2, 0.6, 0.4, 0.1, 1]}), ["weak"], max_refinement_iterations=3)
    assert (result.effort, result.metadata.posthoc_score, result.metadata.refinement_count) == (1, 0.6, 3)
    assert result.warnings == ["Self-check: too weak"]


@pytest.mark.parametrize("setting", ["enable_refinement", "evaluator_enabled"])
def test_refinement_can_be_switched_off(setting):
    (result,), _ = run(scripted({"weak": [0.2, 0.9]}), ["weak"], **{setting: False})
    assert result.effort == 0


def test_a_document_that_breaks_the_workflow_fails_alone():
    results, _ = run(scripted(), ["a", "b", "boom", "c"])
    assert [result.status for result in results] == ["success", "success", "failed", "success"]
    assert results[2].errors == ["RuntimeError: it broke"]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (Document(" \n"), "neither a text nor a title"),
        (Document("é" * 51), "limit of 100 bytes"),
        (Document(None), "must be strings"),
        (Document(error="line 3 is broken"), "line 3"),
    ],
)
def test_preflight_refuses_before_any_work(document, cause):
    seen = []
    (result,), events = run(scripted(seen=seen), [document], max_text_bytes=100)
    assert (result.status, seen) == ("failed", [])
    assert cause in result.errors[0]
    assert phases(events) == ["request_plan", "preflight_eval", "finalize"]
    assert (events[-1].event, events[-1].context["error_type"]) == ("analysis_error", "InputError")


def test_preflight_checks_that_the_planned_tools_load(rules_only):
    (needing,) = rules_only.run(scripted(needs=("encoder",)), ["a"])
    (using,) = rules_only.run(scripted(needs=("rules",), uses=("encoder",)), ["a"])
    assert needing.status == "failed"
    assert (using.status, using.metadata.preflight_score) == ("success", 0.5)


def test_the_router_passes_over_a_workflow_that_objects():
    feature = scripted()
    picky = replace(feature.workflows[0], id="picky", objection=lambda run: "it is raining")
    (result,), _ = run(replace(feature, workflows=[picky, *feature.workflows]), ["a"])
    assert result.metadata.workflow_id == "w"
    assert "not picky, as it is raining" in result.metadata.router_reasoning
    assert result.metadata.router_confidence < 1


def test_a_finding_that_is_not_at_its_offsets_is_dropped():
    def invent(state):
        wrong = Finding(type="t", severity="low", text_span="x", start_char=0, end_char=1, explanation="", source="s")
        return {"results": [Attempt.of(state["documents"][0], findings=[wrong])]}

    (result,), _ = run(replace(scripted(), workflows=[Workflow("w", pipeline(WorkflowState, invent))]), ["a"])
    assert result.findings == []
    assert "dropped" in result.warnings[0]


def test_a_broken_evaluator_or_subscriber_costs_no_result():
    feature = replace(scripted(), evaluate=lambda run, results: 1 / 0)
    (result,) = Evenhand().run(feature, ["a"], on_event=lambda event: 1 / 0)
    assert (result.status, result.not_checked) == ("success", ["evaluation"])


def test_results_stream_from_an_endless_source():
    seen = []
    results = Evenhand(batch_size=4).run(scripted(seen=seen), map(str, itertools.count()))
    assert [result.text for result in itertools.islice(results, 6)] == list("012345")
    assert len(seen) == 2


def test_a_wrong_call_raises_at_once():
    with pytest.raises(InputError, match="no feature named bais"):
        Evenhand().run("bais", ["a"])
    with pytest.raises(InputError, match="colour"):
        Evenhand().run("bias", ["a"], colour="red")
