"""A language model's corrections, each located and held to the author's names, numbers and links."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from evenhand.core.finding import Finding
from evenhand.features import consulting
from evenhand.features.evidence import covered, places
from evenhand.features.pieces import Piece, Place, pieces_of
from evenhand.features.reading import ReadDocument
from evenhand.features.shape import Run
from evenhand.features.wording.draft import BLOT, blotted
from evenhand.features.wording.result import CorrectionResult
from evenhand.tools.llm.questions import Question

_PROMPT = Path(__file__).parent / "prompts" / "correct.toml"
_TOKEN = re.compile(r"\w+|\W")
_DIGITS = re.compile(r"\d+")
_SLACK = 30


class Change(BaseModel):
    quote: str
    replacement: str
    type: Annotated[Literal["grammar", "spelling", "typography", "clarity"], BeforeValidator(consulting.label)]
    explanation: consulting.Remark = ""


class Corrections(BaseModel):
    changes: list[Change]


def consult(run: Run, reads: Sequence[ReadDocument], results: Sequence[CorrectionResult]) -> None:
    """Adds findings that overlap none of the changes already planned."""
    chosen = [
        (read, result, pieces_of(run, read.document))
        for read, result in zip(reads, results, strict=True)
        if not read.other_language and consulting.escalates(run, read, partial(_unsure, result))
    ]
    questions = [
        [Question(_PROMPT, Corrections, piece.data, consulting.voice(run, read.language)) for piece in pieces]
        for read, _, pieces in chosen
    ]
    for (read, result, pieces), answers in zip(chosen, consulting.ask_each(run, questions), strict=True):
        taken = covered(finding for finding in result.findings if finding.replacement is not None)
        guarded = {field: blotted(text) for field, text in result.fields.items()}
        refused = 0
        for piece, answer in zip(pieces, answers, strict=True):
            answer.record_on(result, "language_model")
            for change in answer.value.changes if answer.value else ():
                if change.quote == change.replacement:
                    continue
                finding = _finding(read, piece, change, answer.provider)
                if finding is None or BLOT in guarded[finding.field][slice(*finding.span)]:
                    refused += 1
                elif finding.replacement != finding.text_span and taken.isdisjoint(places(finding)):
                    taken.update(places(finding))
                    result.findings.append(finding)
        if refused:
            result.warnings.append(f"Changes by the language model that were not safe to make were dropped: {refused}.")


def _unsure(result: CorrectionResult) -> bool:
    return any(finding.replacement is None for finding in result.findings)


def _finding(read: ReadDocument, piece: Piece, change: Change, provider: str) -> Finding | None:
    if (place := _only_place(read, piece, change.quote)) is None:
        return None
    field, start, end = place
    old, new = read.document.fields[field][start:end], change.replacement.strip()
    if "’" in old:
        new = new.replace("'", "’")
    same_facts = consulting.literals(old) == consulting.literals(new) and _DIGITS.findall(old) == _DIGITS.findall(new)
    if not (same_facts and len(old) / 2 - _SLACK <= len(new) <= 2 * len(old) + _SLACK):
        return None
    before, after = _unchanged_ends(old, new)
    new = new[before : len(new) - after]
    return Finding.at(
        read.document,
        field,
        start + before,
        end - after,
        type=change.type,
        severity="low",
        explanation=change.explanation or change.type,
        suggestion=new,
        replacement=new,
        score=consulting.SCORES["medium"],
        source=provider,
    )


def _only_place(read: ReadDocument, piece: Piece, quote: str) -> Place | None:
    """A change to words that occur twice could be made to the wrong ones. Accents and capitals tell them apart."""
    found, fields = piece.occurrences(quote, as_given=True), read.document.fields
    found = [(field, start, end) for field, start, end in found if fields[field][start:end] == quote.strip()] or found
    return found[0] if len(found) == 1 else None


def _unchanged_ends(old: str, new: str) -> tuple[int, int]:
    """How many characters, in whole words, the two share at each end. Some of `old` is always left between."""
    ours, theirs = _TOKEN.findall(old), _TOKEN.findall(new)
    head = _shared_start(ours[:-1], theirs)
    tail = _shared_start(ours[len(head) + 1 :][::-1], theirs[len(head) :][::-1])
    return sum(map(len, head)), sum(map(len, tail))


def _shared_start(ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    return [token for token, _ in takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))]
