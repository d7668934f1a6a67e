"""Registers the risk feature."""

from typing import Any

from evenhand.features.risk.options import RiskOptions
from evenhand.features.risk.result import RiskResult
from evenhand.features.shape import Evaluation, Feature, Workflow, WorkflowState, pipeline


def embed(state: WorkflowState) -> dict[str, Any]:
    return {"results": [RiskResult.of(document, not_checked=["risks", "tier"]) for document in state["documents"]]}


def _unjudged(run: object, results: Any) -> list[Evaluation]:
    return [Evaluation(0.0, passed=False, issues=["no catalogue is installed"]) for _ in results]


RISK = Feature("risk", [Workflow("risk", pipeline(WorkflowState, embed))], RiskResult, _unjudged, RiskOptions)
