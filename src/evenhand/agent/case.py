"""One document's way through the agent."""

from dataclasses import dataclass

from evenhand.core.document import Document
from evenhand.core.errors import describe
from evenhand.core.result import Result
from evenhand.features.shape import Evaluation, Options


@dataclass
class Case:
    document: Document
    options: Options
    attempt: Result | None = None
    """The latest result, until it is evaluated."""
    evaluation: Evaluation | None = None
    """Of the latest attempt."""
    best: Result | None = None
    best_evaluation: Evaluation | None = None
    error: Exception | None = None
    refinements: int = 0
    tokens_used: int = 0

    def judge(self, evaluation: Evaluation | None) -> None:
        """Keeps the latest attempt if it is the best so far."""
        self.tokens_used += self.attempt.metadata.tokens_used if self.attempt else 0
        if self.best is None or _merit(self.attempt, evaluation) > _merit(self.best, self.best_evaluation):
            self.best, self.best_evaluation = self.attempt, evaluation
        self.attempt, self.evaluation = None, evaluation

    def refined_options(self) -> Options | None:
        """The options for another attempt, if the evaluator asks for one that would differ."""
        if self.error or not self.evaluation or self.evaluation.passed:
            return None
        options = self.options.model_copy(update=self.evaluation.suggested_changes)
        return None if options == self.options else options

    def conclude(self, result_model: type[Result]) -> Result:
        if self.best is None:
            return self._failure(result_model)
        result = self.best
        if self.error:
            result.warnings.append(f"A further attempt failed: {describe(self.error)}")
        if self.best_evaluation:
            result.metadata.posthoc_score = self.best_evaluation.score
            if not self.best_evaluation.passed:
                result.warnings += [f"Self-check: {issue}" for issue in self.best_evaluation.issues]
        result.metadata.refinement_count = self.refinements
        result.metadata.tokens_used = self.tokens_used
        return result

    def _failure(self, result_model: type[Result]) -> Result:
        fields = {name: text for name, text in self.document.fields.items() if isinstance(text, str)}
        errors = [describe(self.error)] if self.error else []
        return result_model.model_validate(
            {**fields, "id": self.document.id, "status": "failed", "errors": errors, "not_checked": ["everything"]}
        )


def _merit(result: Result | None, evaluation: Evaluation | None) -> tuple[bool, float]:
    # An attempt that lost a tool on the way never replaces a whole one.
    return result is not None and result.status == "success", evaluation.score if evaluation else -1
