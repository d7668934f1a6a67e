"""Lets a feature that knows only text review a picture, by its words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from evenhand.core.result import Result
from evenhand.features.pictures import read_picture
from evenhand.features.shape import Feature, Workflow, WorkflowState, pipeline


def workflows_for(feature: Feature, input_type: str) -> list[Workflow]:
    own = [workflow for workflow in feature.workflows if workflow.input_type == input_type]
    if own or input_type != "image":
        return own
    return [_by_its_words(workflow, feature.result_model) for workflow in workflows_for(feature, "text")]


def share_masked_picture(results: Sequence[Result]) -> None:
    """When one of a document's results masks, none of the others keeps the picture as it came."""
    if masking := next((result for result in results if result.masks), None):
        for result in results:
            result.image_base64 = masking.image_base64


@lru_cache(maxsize=64)
def _by_its_words(workflow: Workflow, result_model: type[Result]) -> Workflow:
    def ocr(state: WorkflowState) -> dict[str, Any]:
        for document in state["documents"]:
            read_picture(state["run"], document)
        return {}

    def review_words(state: WorkflowState) -> dict[str, Any]:
        run, results = state["run"], []
        for document in (read_picture(run, document).as_text() for document in state["documents"]):
            if document.whole.strip() or result_model.masks:
                results += workflow.graph.invoke({"run": run, "documents": [document]})["results"]
            else:
                results.append(result_model.of(document))
        return {"results": results}

    def place(state: WorkflowState) -> dict[str, Any]:
        for document, result in zip(state["documents"], state["results"], strict=True):
            read_picture(state["run"], document).record_on(result)
            result.skip("picture")
        return {"results": state["results"]}

    graph = pipeline(WorkflowState, ocr, review_words, place)
    return replace(workflow, graph=graph, input_type="image", needs=("ocr", *workflow.needs))
