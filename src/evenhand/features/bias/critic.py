"""Has a language model score a bias review."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from evenhand.features.bias.result import Critique
from evenhand.features.bias.second_opinion import Consultation
from evenhand.features.consulting import Remark, ask_each, voice
from evenhand.features.pieces import Piece
from evenhand.features.shape import Run
from evenhand.tools.llm.questions import Answer, Question

_PROMPT = Path(__file__).parent / "prompts" / "bias_critic.toml"
_MOST_CHANGES = 8
_CRITERIA = ("completeness", "accuracy", "actionability")

Mark = Annotated[int, Field(ge=0, le=100), BeforeValidator(lambda n: round(n) if type(n) is float and n < 101 else n)]


class Marks(BaseModel):
    justification: Remark = ""
    completeness: Mark
    accuracy: Mark
    actionability: Mark
    suggested_changes: list[Remark] = []


def criticise(run: Run, consultations: Sequence[Consultation]) -> None:
    """Sets each result's `critique`. A critic that fails leaves a warning: the review stands without it."""
    questions = [
        [_question(run, consultation, piece) for piece in consultation.pieces] for consultation in consultations
    ]
    for consultation, answers in zip(consultations, ask_each(run, questions), strict=True):
        result = consultation.result
        for answer in answers:
            answer.count_on(result)
        if error := next((answer.error for answer in answers if answer.error), None):
            result.skip("critic", warning=f"The critic failed: {error}")
        else:
            result.critique = _weakest(answers)


def _question(run: Run, consultation: Consultation, piece: Piece) -> Question[Marks]:
    result = consultation.result
    findings = [
        {"quote": found.text_span, **found.model_dump(include={"type", "severity", "explanation", "suggestion"})}
        for found in result.findings
        if piece.holds(found.field, found.span[0])
    ]
    # A long text's rewrite cannot be cut where its pieces were.
    rewrite = {"rewritten": result.rewritten} if findings and len(consultation.pieces) == 1 else {}
    data = {**piece.data, "findings": findings, **rewrite}
    return Question(_PROMPT, Marks, data, voice(run, consultation.read.language))


def _weakest(answers: Sequence[Answer[Marks]]) -> Critique:
    marks = min((answer.value for answer in answers if answer.value), key=_mean)
    changes = [change for change in marks.suggested_changes if change][:_MOST_CHANGES]
    return Critique(**marks.model_dump() | {"suggested_changes": changes}, score=round(_mean(marks)))


def _mean(marks: Marks) -> float:
    return fmean(getattr(marks, criterion) for criterion in _CRITERIA)
