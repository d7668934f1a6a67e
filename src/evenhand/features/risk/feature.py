"""Registers the risk feature."""

from evenhand.features.risk.evaluator import evaluate
from evenhand.features.risk.options import RiskOptions
from evenhand.features.risk.result import RiskResult
from evenhand.features.risk.workflow import RISK_WORKFLOW
from evenhand.features.shape import Feature

RISK = Feature("risk", [RISK_WORKFLOW], RiskResult, evaluate, RiskOptions)
