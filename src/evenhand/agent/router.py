"""Chooses the workflow for a batch, and says why."""

from typing import Any, Literal

from pydantic import BaseModel

from evenhand.agent.pictures import workflows_for
from evenhand.core.errors import InputError
from evenhand.features.shape import Feature, Run, Workflow


class SelectionPlan(BaseModel):
    workflow_id: str
    reasoning: str
    confidence: float
    """1 for the feature's first choice, less for each workflow that had to be passed over."""
    tool_preferences: dict[str, Literal["required", "optional"]]
    node_params: dict[str, Any]


def route(feature: Feature, input_type: str, run: Run) -> tuple[Workflow, SelectionPlan]:
    passed_over = []
    for workflow in workflows_for(feature, input_type):
        if objection := workflow.objection and workflow.objection(run):
            passed_over.append(f"not {workflow.id}, as {objection}")
            continue
        return workflow, SelectionPlan(
            workflow_id=workflow.id,
            reasoning="; ".join([f"{workflow.id} is the {feature.name} workflow for {input_type}", *passed_over]),
            confidence=0.8 ** len(passed_over),
            tool_preferences={**dict.fromkeys(workflow.uses, "optional"), **dict.fromkeys(workflow.needs, "required")},
            node_params=run.options.model_dump(exclude_none=True),
        )
    raise InputError("; ".join([f"{feature.name} has no workflow for {input_type}", *passed_over]))
