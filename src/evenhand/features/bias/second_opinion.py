"""A language model's review of a text, added to the local engine's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from evenhand.core.document import FieldName
from evenhand.core.finding import SEVERITY_RANK, Finding
from evenhand.core.spans import merge
from evenhand.core.text import Edit, apply_edits
from evenhand.features import consulting
from evenhand.features.bias.result import BIAS_TYPES, BiasResult, BiasType
from evenhand.features.consulting import Prose, Remark, SeverityWord
from evenhand.features.evidence import covered, not_allowed, places
from evenhand.features.pieces import Piece, Quotations, pieces_of
from evenhand.features.reading import ReadDocument
from evenhand.features.shape import Run
from evenhand.tools.llm.questions import Answer, Question

_PROMPT = Path(__file__).parent / "prompts" / "bias.toml"


def _known_type(value: object) -> object:
    return consulting.label(value) if consulting.label(value) in BIAS_TYPES else "other"


class Instance(BaseModel):
    quote: str
    type: Annotated[BiasType, BeforeValidator(_known_type)]
    severity: SeverityWord = "medium"
    explanation: Remark = ""
    suggestion: Remark = ""


class Review(BaseModel):
    findings: list[Instance]
    harmless: list[int] = []
    rewritten_title: Prose = ""
    rewritten: Prose = ""
    summary: Remark = ""


@dataclass
class Consultation:
    """What the evaluator needs to know of one attempt."""

    result: BiasResult
    read: ReadDocument
    pieces: list[Piece]
    reviews: list[Review] = field(default_factory=list)
    """One for each piece, or none if any call failed."""
    lost_quotations: int = 0
    rewrite_refused: bool = False
    summary: str = ""


def consultation_of(run: Run, result: BiasResult) -> Consultation | None:
    """None unless a language model reviewed the whole of this text."""
    consultation: Consultation | None = run.memo.get((Consultation, id(result)))
    return consultation if consultation and consultation.reviews else None


def consult(run: Run, reads: Sequence[ReadDocument], results: Sequence[BiasResult]) -> None:
    chosen = [
        Consultation(result, read, pieces_of(run, read.document))
        for read, result in zip(reads, results, strict=True)
        if consulting.escalates(run, read, partial(_unsure, run, result))
    ]
    questions = [[_question(run, consultation, piece) for piece in consultation.pieces] for consultation in chosen]
    for consultation, answers in zip(chosen, consulting.ask_each(run, questions), strict=True):
        _take(run, consultation, answers)
        run.memo[Consultation, id(consultation.result)] = consultation


def _unsure(run: Run, result: BiasResult) -> bool:
    if result.findings:
        return any(finding.source == "model" and finding.severity == "low" for finding in result.findings)
    return not result.scores["bias"] or consulting.nearly_reaches(run, "bias", result.scores["bias"])


def _question(run: Run, consultation: Consultation, piece: Piece) -> Question[Review]:
    findings = consultation.result.findings
    known = [f for f in findings if f.source != "model" and piece.holds(f.field, f.span[0])]
    notes = {
        "known": [{"quote": finding.text_span, "type": finding.type} for finding in known],
        "suspected": consulting.described(consulting.suspects(piece, findings)),
        "feedback": run.options.bias_prompt_feedback,
    }
    data = {**piece.data, **{name: items for name, items in notes.items() if items}}
    return Question(_PROMPT, Review, data, consulting.voice(run, consultation.read.language))


def _take(run: Run, consultation: Consultation, answers: Sequence[Answer[Review]]) -> None:
    result, read = consultation.result, consultation.read
    ours, theirs, consultation.lost_quotations = consulting.hear(
        result, consultation.pieces, answers, consulting.suspects, partial(_located, read)
    )
    result.findings = combined(ours, merge(not_allowed(theirs, read, run.charter)))
    if reviews := [answer.value for answer in answers if answer.value]:
        consultation.reviews = reviews if len(reviews) == len(answers) else []
    if consultation.reviews:
        result.not_checked = [check for check in result.not_checked if check != "implicit_bias"]
        _rewrite(consultation)
        # A summary that speaks of other findings than those shown would mislead.
        if bool(theirs) == bool(result.findings) and not consultation.lost_quotations:
            telling = [review for review in reviews if review.findings] or reviews[:1]
            consultation.summary = " ".join(review.summary for review in telling).strip()


def _located(read: ReadDocument, review: Review, quotations: Quotations, provider: str) -> Iterator[Finding]:
    for instance in review.findings:
        if place := quotations.place(instance.quote):
            details, score = instance.model_dump(exclude={"quote"}), consulting.SCORES[instance.severity]
            yield Finding.at(read.document, *place, **details, score=score, source=provider)


def combined(ours: Sequence[Finding], theirs: Sequence[Finding]) -> list[Finding]:
    """Where both see something, a rule keeps its words and replacement, and the language model explains."""
    by_place = {place: finding for finding in theirs for place in places(finding)}
    joined, absorbed = [], set()
    by_rules = covered(finding for finding in ours if finding.source != "model")
    for finding in ours:
        other = next((by_place[place] for place in places(finding) if place in by_place), None)
        if other is None or not other.explanation:
            joined.append(finding)
        elif finding.source == "model":
            severity = max(finding.severity, other.severity, key=SEVERITY_RANK.__getitem__)
            update = {"severity": severity, "suggestion": other.suggestion or finding.suggestion}
            joined.append(other.model_copy(update=update))
        elif other.type == finding.type:
            joined.append(finding.model_copy(update={"explanation": other.explanation}))
        else:
            joined.append(finding)
        if other and (other.type == finding.type or finding.source == "model"):
            absorbed.add(other)
    fresh = [f for f in theirs if f not in absorbed and 2 * len(by_rules.intersection(places(f))) <= len(f.text_span)]
    return merge([*joined, *fresh])


def _rewrite(consultation: Consultation) -> None:
    """Takes the model's rewrite of each stretch with findings, if all are plausible. Else the local one stays."""
    result = consultation.result
    edits: dict[FieldName, list[Edit]] = {"title": [], "text": []}
    for piece, review in zip(consultation.pieces, consultation.reviews, strict=True):
        for excerpt in piece.excerpts:
            if any(f.field == excerpt.field and excerpt.start <= f.span[0] < excerpt.end for f in result.findings):
                new = (review.rewritten if excerpt.field == "text" else review.rewritten_title).strip()
                if not _plausible(excerpt.text, new):
                    consultation.rewrite_refused = bool(new) and new != excerpt.text
                    return
                edits[excerpt.field].append((excerpt.start, excerpt.end, new))
    result.rewritten = apply_edits(result.text, edits["text"])
    result.rewritten_title = apply_edits(result.title, edits["title"])


def _plausible(old: str, new: str) -> bool:
    in_proportion = len(old) / 2 - 60 <= len(new) <= 2 * len(old) + 100
    return bool(new) and new != old and in_proportion and consulting.literals(new) <= consulting.literals(old)
