"""A second look for personal data. The text goes unmasked, so only a trusted provider is asked."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from evenhand.core.result import Result
from evenhand.core.text import fold
from evenhand.features import consulting
from evenhand.features.pieces import Piece, pieces_of
from evenhand.features.reading import ReadDocument
from evenhand.features.shape import Run
from evenhand.tools.llm.questions import Answer, Question
from evenhand.tools.masking.protocol import PLACEHOLDER, Detection, EntityType, Mention

_PROMPT = Path(__file__).parent / "prompts" / "anonymize.toml"
_UNSURE_BELOW = 0.8
_MOST_WORDS = {"PERSONNE": 6}
_MOST_WORDS_OTHERWISE = 20


class Missed(BaseModel):
    quote: str
    type: Annotated[EntityType, BeforeValidator(lambda name: name.upper() if isinstance(name, str) else name)]


class SecondLook(BaseModel):
    missed: list[Missed]


def look_again(
    run: Run, reads: Sequence[ReadDocument], detections: Sequence[Detection]
) -> tuple[list[Detection], list[list[Answer[SecondLook]]]]:
    """The detections with what the model adds (it removes nothing), and each document's answers."""
    if not run.llm.trusted:
        return list(detections), [[] for _ in reads]
    pieces = [
        pieces_of(run, read.document) if consulting.escalates(run, read, partial(_unsure, detection)) else []
        for read, detection in zip(reads, detections, strict=True)
    ]
    documents = list(zip(reads, detections, pieces, strict=True))
    answers = consulting.ask_each(run, [[_question(read, found, p) for p in own] for read, found, own in documents])
    return [_extended(*document, own) for document, own in zip(documents, answers, strict=True)], answers


def note_second_looks(run: Run, results: Sequence[Result], answers: Sequence[Sequence[Answer[SecondLook]]]) -> None:
    withheld = run.llm.enabled and not run.llm.trusted
    for result, own in zip(results, answers, strict=True):
        if withheld:
            result.skip("second_look")
        for answer in own:
            answer.record_on(result, "second_look")


def _unsure(detection: Detection) -> bool:
    scores = (mention.score for mentions in detection.mentions for mention in mentions)
    return bool(detection.names_unchecked) or any(score < _UNSURE_BELOW for score in scores)


def _question(read: ReadDocument, detection: Detection, piece: Piece) -> Question[SecondLook]:
    found = [
        text[mention.start : mention.end]
        for (field, text), mentions in zip(read.document.fields.items(), detection.mentions, strict=True)
        for mention in mentions
        if piece.holds(field, mention.start)
    ]
    return Question(_PROMPT, SecondLook, {**piece.data, "found": [*dict.fromkeys(found)]}, trusted_only=True)


def _extended(
    read: ReadDocument, detection: Detection, pieces: Sequence[Piece], answers: Sequence[Answer[SecondLook]]
) -> Detection:
    fields = read.document.fields
    mentions = {field: list(own) for field, own in zip(fields, detection.mentions, strict=True)}
    reported = {
        missed.quote: (missed.type, answer.provider)
        for answer in answers
        if answer.value
        for missed in answer.value.missed
        if _could_be(missed)
    }
    for quote, (kind, provider) in reported.items():
        for field, start, end in (place for piece in pieces for place in piece.occurrences(quote)):
            # Locating ignores case, and "Pierre" must not take every "pierre" with it.
            if not (quote[:1].isupper() and fields[field][start].islower()):
                score = consulting.SCORES["medium"]
                mentions[field].append(Mention(kind, start, end, provider, score, fold(quote).text))
    return replace(detection, mentions=[_without_overlap(own) for own in mentions.values()])


def _could_be(missed: Missed) -> bool:
    short = len(missed.quote.split()) <= _MOST_WORDS.get(missed.type, _MOST_WORDS_OTHERWISE)
    return short and sum(map(str.isalnum, missed.quote)) > 1 and not PLACEHOLDER.search(f"[{missed.quote}]")


def _without_overlap(mentions: Iterable[Mention]) -> list[Mention]:
    joined: list[Mention] = []
    for mention in sorted(mentions, key=lambda found: (found.start, -found.end)):
        if joined and mention.start < joined[-1].end:
            joined[-1] = replace(joined[-1], end=max(joined[-1].end, mention.end))
        else:
            joined.append(mention)
    return joined
