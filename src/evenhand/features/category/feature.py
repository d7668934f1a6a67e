"""The classify feature: its workflow and evaluator."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from evenhand.core.errors import CharterError, ToolUnavailableError
from evenhand.features.category.classifier import choose_category
from evenhand.features.category.result import CategoryResult
from evenhand.features.category.second_opinion import consult
from evenhand.features.reading import TEXT_TOOLS, read_documents
from evenhand.features.shape import Evaluation, Feature, Run, Workflow, WorkflowState, pipeline


def categorize(state: WorkflowState) -> dict[str, Any]:
    run = state["run"]
    if not run.charter.categories:
        raise CharterError(f"the charter {run.charter.name} has no categories")
    reads = read_documents(run, state["documents"])
    results = []
    for read in reads:
        if read.model_error:
            raise ToolUnavailableError(read.model_error)
        result = CategoryResult.of(read.document, **asdict(choose_category(run, read)))
        read.record_on(result)
        result.metadata.versions.charter = run.charter.version
        results.append(result)
    if run.llm.enabled:
        consult(run, reads, results)
    return {"results": results}


def evaluate(run: Run, results: Sequence[CategoryResult]) -> list[Evaluation]:
    return [
        Evaluation.of_checks(
            {
                "the category is not one of the charter's": result.category in run.charter.categories,
                "the category is little better than a guess": result.confidence
                >= 1.5 / (1 + len(run.charter.categories)),
            }
        )
        for result in results
    ]


CLASSIFY = Feature(
    "classify",
    [Workflow("classify", pipeline(WorkflowState, categorize), needs=(*TEXT_TOOLS, "encoder"))],
    CategoryResult,
    evaluate,
)
