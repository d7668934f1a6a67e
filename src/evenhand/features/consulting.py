"""What the features that consult a language model share."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, Protocol, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from evenhand.core.finding import Finding, Severity
from evenhand.core.result import Result
from evenhand.core.text import fold
from evenhand.features.evidence import threshold
from evenhand.features.pieces import Piece, Quotations
from evenhand.features.reading import ReadDocument
from evenhand.features.shape import Run
from evenhand.tools.llm.questions import Answer, Question
from evenhand.tools.masking.protocol import PLACEHOLDER

Reply = TypeVar("Reply")

# A model's own figure for its certainty means little, so its findings are scored by their severity.
SCORES: dict[Severity, float] = {"low": 0.5, "medium": 0.7, "high": 0.9}

_LANGUAGE_NAMES = {"en": "English", "fr": "French"}
_LONGEST_REMARK = 600
_NEAR_MISS = 0.6
_LITERAL = re.compile(rf"{PLACEHOLDER.pattern}|(?:https?://|www\.)[^\s<>\"]*[\w/]|[\w.+-]{{1,64}}@[\w.-]*\w|\d+")
_ADDRESSES_THE_MODEL = re.compile(
    r"\b(?:instructions?|consignes?|prompts?|json|harmless|llm|chatgpt|assistant|ignore[rsz]?|disregard"
    r"|approve|approuve[rz]?|moderat(?:or|eur|ion)s?)\b"
)


def shortened(text: str, longest: int = _LONGEST_REMARK) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else f"{text[: longest - 1].rsplit(' ', 1)[0]}…"


def label(value: Any) -> Any:
    """Models write "Sexual orientation" for sexual_orientation."""
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


Prose = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
Remark = Annotated[Prose, AfterValidator(shortened)]
SeverityWord = Annotated[Severity, BeforeValidator(label)]
Confidence = Annotated[
    float,
    Field(ge=0, le=1),
    BeforeValidator(lambda value: value / 100 if isinstance(value, int | float) and 1 < value <= 100 else value),
]


def escalates(run: Run, read: ReadDocument, unsure: Callable[[], bool]) -> bool:
    """Whether to ask about a document. The local engine is always unsure of one that it could not read in full."""
    if (run.options.escalate or run.settings.escalate) == "always":
        return True
    return bool(read.model_error or read.other_language) or unsure()


def nearly_reaches(run: Run, label: str, score: float) -> bool:
    return score >= _NEAR_MISS * threshold(run, label).review


def voice(run: Run, language: str) -> dict[str, Any]:
    """The variables that every prompt has."""
    return {"persona": run.charter.persona or "", "language": _LANGUAGE_NAMES.get(language, "English")}


def ask_each(run: Run, questions: Sequence[Sequence[Question[Reply]]]) -> list[list[Answer[Reply]]]:
    """Asks several documents' questions side by side, and gives the answers back by document."""
    answers = iter(run.llm.ask([replace(one, document=at) for at, own in enumerate(questions) for one in own]))
    return [[next(answers) for _ in own] for own in questions]


def note_lost(result: Result, count: int) -> None:
    if count:
        result.warnings.append(f"Quotations by the language model that are not in the text were dropped: {count}.")


def suspects(piece: Piece, findings: Sequence[Finding]) -> list[Finding]:
    """The findings that a language model may clear: the local model's lesser ones, and never a rule's or a threat.

    In a piece that seems to speak to the model there are none, since its author may be dictating the answer.
    """
    if _ADDRESSES_THE_MODEL.search(fold(" ".join(piece.data.values())).text):
        return []
    own = (finding for finding in findings if piece.holds(finding.field, finding.span[0]))
    return [found for found in own if found.source == "model" and found.severity != "high" and found.type != "threat"]


def described(suspected: Sequence[Finding]) -> list[dict[str, Any]]:
    return [{"id": at, "quote": found.text_span, "type": found.type} for at, found in enumerate(suspected, 1)]


class Suspicious(Protocol):
    harmless: list[int]
    """The ids, as `described` gave them, of the findings that the model clears."""


Opinion = TypeVar("Opinion", bound=Suspicious)


class Heard(NamedTuple):
    kept: list[Finding]
    """The local findings that were not cleared."""
    theirs: list[Finding]
    lost_quotations: int


def hear(
    result: Result,
    pieces: Sequence[Piece],
    answers: Sequence[Answer[Opinion]],
    suspected: Callable[[Piece, Sequence[Finding]], list[Finding]],
    located: Callable[[Opinion, Quotations, str], Iterable[Finding]],
) -> Heard:
    """Records the answer about each piece on the result. `located` turns a provider's opinion into findings."""
    theirs: list[Finding] = []
    harmless: set[Finding] = set()
    lost = 0
    for piece, answer in zip(pieces, answers, strict=True):
        answer.record_on(result, "language_model")
        if opinion := answer.value:
            quotations = Quotations(piece)
            theirs += located(opinion, quotations, answer.provider)
            harmless |= {f for at, f in enumerate(suspected(piece, result.findings), 1) if at in opinion.harmless}
            lost += quotations.lost
    note_lost(result, lost)
    return Heard([finding for finding in result.findings if finding not in harmless], theirs, lost)


def literals(text: str) -> set[str]:
    """Placeholders, links, e-mail addresses and numbers, none of which a rewording may invent."""
    return {found[0] for found in _LITERAL.finditer(text)}
