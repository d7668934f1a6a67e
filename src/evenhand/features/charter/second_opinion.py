"""A language model's reading of a contribution, added to the local engine's: breaches and category in one call."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel, create_model

from evenhand.core.charter import in_language
from evenhand.core.finding import Finding
from evenhand.core.spans import in_reading_order, merge
from evenhand.features import consulting
from evenhand.features.category.second_opinion import Sorting, category_context, category_data, choice_of, one_of
from evenhand.features.charter.detection import ABUSE, MODEL_GROUNDS, applies
from evenhand.features.charter.result import ValidationResult
from evenhand.features.charter.verdict import NEVER_REJECTS, verdict_of
from evenhand.features.charter.wording import REPHRASE
from evenhand.features.consulting import Prose, Remark, SeverityWord
from evenhand.features.evidence import covered, not_allowed, places
from evenhand.features.pieces import Piece, Place, Quotations, pieces_of
from evenhand.features.reading import ReadDocument
from evenhand.features.shape import Run
from evenhand.tools.llm.questions import Answer, Question

_PROMPT = Path(__file__).parent / "prompts" / "validate.toml"


class Breach(BaseModel):
    quote: Prose
    rule: str
    severity: SeverityWord = "medium"
    explanation: Remark = ""
    suggestion: Remark = ""


class Breaches(BaseModel):
    breaches: list[Breach]
    harmless: list[int] = []
    encouraged: list[str] = []


class Moderation(Sorting, Breaches):
    pass


def consult(run: Run, reads: Sequence[ReadDocument], results: Sequence[ValidationResult]) -> list[set[str]]:
    """Amends the results, and returns the encouraged aspects that the model saw in each."""
    pieces = [
        pieces_of(run, read.document) if consulting.escalates(run, read, partial(_unsure, run, read, result)) else []
        for read, result in zip(reads, results, strict=True)
    ]
    documents = list(zip(reads, results, pieces, strict=True))
    questions = [[_question(run, read, result, piece) for piece in own] for read, result, own in documents]
    all_answers = consulting.ask_each(run, questions)
    for (read, result, own), answers in zip(documents, all_answers, strict=True):
        if answers:
            _take(run, read, result, own, answers)
    return [{consulting.label(name) for a in own if a.value for name in a.value.encouraged} for own in all_answers]


def _unsure(run: Run, read: ReadDocument, result: ValidationResult) -> bool:
    if (verdict := verdict_of(result.findings)) != "accept":
        return verdict == "review"
    if not all(reading.scores for _, reading in read.passages):
        return True
    grounds = (ground for ground in MODEL_GROUNDS if applies(run.charter, ground))
    return any(consulting.nearly_reaches(run, ground, result.scores[ground]) for ground in grounds)


def _rules(run: Run) -> tuple[str, ...]:
    return tuple(name for name in run.charter.rules if applies(run.charter, name))


def _suspects(piece: Piece, findings: Sequence[Finding]) -> list[Finding]:
    return [] if verdict_of(findings) == "reject" else consulting.suspects(piece, findings)


def _question(run: Run, read: ReadDocument, result: ValidationResult, piece: Piece) -> Question[Moderation]:
    charter, rules = run.charter, _rules(run)
    suspected = consulting.described(_suspects(piece, result.findings))
    context = category_context(run, read) | {
        "subject": charter.subject,
        "rules": {name: in_language(charter.rules[name].description, "en") for name in rules},
        "encouraged": {name: in_language(wording, "en") for name, wording in charter.encouraged.items()},
    }
    data = category_data(read, piece) | ({"suspected": suspected} if suspected else {})
    reply = _reply_model(rules, tuple(charter.categories))
    return Question(_PROMPT, reply, data, context, check=partial(_names_no_rule, run))


def _names_no_rule(run: Run, reply: Moderation) -> str | None:
    unknown = any(_rule_named(run, breach.rule) is None for breach in reply.breaches)
    return "a breach names a rule that the charter does not have" if unknown else None


def _rule_named(run: Run, given: str) -> str | None:
    return next((name for name in run.charter.rules if consulting.label(name) == consulting.label(given)), None)


@lru_cache(maxsize=32)
def _reply_model(rules: tuple[str, ...], categories: tuple[str, ...]) -> type[Moderation]:
    breach: Any = create_model("Breach", __base__=Breach, rule=(one_of(rules), ...))
    fields: dict[str, Any] = {"breaches": (list[breach], ...), "category": (one_of(categories), "")}
    return create_model("Moderation", __base__=Moderation, **fields)


def _take(
    run: Run,
    read: ReadDocument,
    result: ValidationResult,
    pieces: Sequence[Piece],
    answers: Sequence[Answer[Moderation]],
) -> None:
    kept, found, _ = consulting.hear(result, pieces, answers, _suspects, partial(_located, run, read))
    theirs = [finding for finding in found if finding.type != "off_topic"]
    astray = [finding for finding in found if finding.type == "off_topic"]
    theirs = _capped(not_allowed(theirs, read, run.charter), kept)
    if len(astray) == len(pieces):  # One piece that bears on the subject is enough.
        theirs.append(astray[0].model_copy(update={"severity": "medium"}))
    result.findings = _combined(kept, theirs)
    for finding in theirs:
        for name in (finding.type, "toxicity") if finding.type in ABUSE else (finding.type,):
            result.scores[name] = max(result.scores.get(name, 0.0), finding.score)
    if all(answer.value for answer in answers):
        made = ("false_information", "off_topic", "implicit_abuse")
        result.not_checked = [check for check in result.not_checked if check not in made]
        result.scores = dict.fromkeys(_rules(run), 0.0) | result.scores
    if answers[0].value and (choice := choice_of(run, read, answers[0].value)):
        result.category, result.original_category = choice.category, choice.original_category
        result.category_confidence, result.category_reasoning = choice.confidence, choice.reasoning
        result.not_checked = [check for check in result.not_checked if check != "category"]


def _located(
    run: Run, read: ReadDocument, reply: Moderation, quotations: Quotations, provider: str
) -> Iterator[Finding]:
    """A piece is off topic once, and as a whole."""
    astray = False
    for breach in reply.breaches:
        rule = _rule_named(run, breach.rule)
        if not (rule and applies(run.charter, rule)):
            continue
        if rule == "off_topic" and not astray:
            astray, last = True, quotations.piece.excerpts[-1]
            yield _finding(run, read, breach, rule, (last.field, last.start, last.end), provider)
        elif rule != "off_topic" and (place := quotations.place(breach.quote)):
            yield _finding(run, read, breach, rule, place, provider)


def _finding(run: Run, read: ReadDocument, breach: Breach, rule: str, place: Place, provider: str) -> Finding:
    return Finding.at(
        read.document,
        *place,
        type=rule,
        severity=breach.severity,
        explanation=breach.explanation or in_language(run.charter.rules[rule].description, read.language),
        suggestion=breach.suggestion or REPHRASE[read.language],
        score=consulting.SCORES[breach.severity],
        source=provider,
    )


def _capped(theirs: Sequence[Finding], ours: Sequence[Finding]) -> list[Finding]:
    """Nothing is rejected on a language model's word alone: the local engine must have doubts of the same kind."""
    doubted = {finding.type for finding in ours if finding.severity != "low"}.difference(NEVER_REJECTS)
    if doubted.intersection(ABUSE):
        doubted.update(ABUSE)
    return [
        finding.model_copy(update={"severity": "medium"})
        if finding.severity == "high" and finding.type not in doubted
        else finding
        for finding in theirs
    ]


def _combined(ours: Sequence[Finding], theirs: Sequence[Finding]) -> list[Finding]:
    """A local finding that rejects keeps its exact words and its source. Others are joined with the model's."""
    firm = [finding for finding in ours if finding.severity == "high"]
    taken = covered(firm)
    fresh = [finding for finding in theirs if finding.type in NEVER_REJECTS or taken.isdisjoint(places(finding))]
    return in_reading_order([*firm, *merge([*(finding for finding in ours if finding.severity != "high"), *fresh])])
