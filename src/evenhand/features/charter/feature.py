"""Registers the validate feature, with its evaluator."""

from collections.abc import Sequence

from evenhand.features.charter.options import ValidateOptions
from evenhand.features.charter.result import ValidationResult
from evenhand.features.charter.verdict import verdict_of
from evenhand.features.charter.workflow import VALIDATE_TEXT
from evenhand.features.shape import Evaluation, Feature, Run


def evaluate(run: Run, results: Sequence[ValidationResult]) -> list[Evaluation]:
    return [
        Evaluation.of_checks(
            {
                "it is accepted in spite of a breach": not result.is_valid or verdict_of(result.findings) == "accept",
                "it is rejected with no reason to give the author": result.verdict != "reject"
                or bool(result.violations),
                "a finding has no explanation": all(finding.explanation.strip() for finding in result.findings),
                "the category is not one of the charter's": (
                    not (result.category and run.charter.categories) or result.category in run.charter.categories
                ),
            }
        )
        for result in results
    ]


VALIDATE = Feature("validate", [VALIDATE_TEXT], ValidationResult, evaluate, ValidateOptions)
