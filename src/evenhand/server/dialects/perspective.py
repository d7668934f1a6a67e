"""Perspective's `comments:analyze`."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from evenhand.core.errors import ToolUnavailableError
from evenhand.features.charter.result import ValidationResult
from evenhand.server.dialects.perspective_bodies import (
    VERSION,
    AnalyzeCommentRequest,
    AnalyzeCommentResponse,
    AttributeScores,
    GoogleProblem,
    Score,
    SpanScore,
    discovery_document,
)
from evenhand.server.dialects.scoring import score
from evenhand.server.errors import PERSPECTIVE_PATH, PROBLEMS, PerspectiveError
from evenhand.server.routing import Served, keyed_router
from evenhand.server.service import Service
from evenhand.tools.language.protocol import LANGUAGES

_WITH_TWIN = {"IDENTITY_ATTACK": "discrimination", "INSULT": "attack", "PROFANITY": "profanity", "THREAT": "threat"}
_MEASURED = {
    "TOXICITY": "toxicity",
    "SPAM": "spam",
    **_WITH_TWIN,
    **{f"{name}_EXPERIMENTAL": label for name, label in _WITH_TWIN.items()},
}
_NOT_MEASURED = (
    *("SEVERE_TOXICITY", "SEXUALLY_EXPLICIT", "FLIRTATION", "ATTACK_ON_AUTHOR", "ATTACK_ON_COMMENTER"),
    *("INCOHERENT", "INFLAMMATORY", "LIKELY_TO_REJECT", "OBSCENE", "UNSUBSTANTIAL"),
)
_LONGEST_BYTES = 20_480

router = keyed_router("Perspective", problems={status: {"model": GoogleProblem} for status in PROBLEMS})
discovery_router = APIRouter(tags=["Perspective"], responses=PROBLEMS)


@discovery_router.get("/$discovery/rest")
async def get_discovery_document(request: Request, version: str = VERSION) -> dict[str, Any]:
    if version != VERSION:
        raise HTTPException(404, f"the only version is {VERSION}")
    return discovery_document(str(request.base_url))


@router.post(PERSPECTIVE_PATH, response_model_exclude_none=True)
async def analyze_comment(request: AnalyzeCommentRequest, service: Served) -> AnalyzeCommentResponse:
    """Nothing is stored. The key can also be given as `?key=`."""
    text, declared = request.comment.text, _declared_languages(request)
    _check(request)
    known = [code for code in declared if code in LANGUAGES]
    (whole,) = _scored(await score(service, [text], known[0] if len(known) == 1 else None))
    detected = whole.metadata.language or ""
    if declared or detected not in LANGUAGES:  # The result's own is the declared one, or that of one foreign sentence.
        (guess,) = await run_in_threadpool(lambda: service.engine.tools.language.identify([text]))
        detected = guess.other or guess.language
    languages = declared or [detected]
    labels = _labels(request, whole, languages, "requestedLanguages" if declared else "detectedLanguages")
    spans = [(0, len(text), whole)]
    if request.span_annotations and labels:
        spans = await _sentences(service, text, languages[0])
    return AnalyzeCommentResponse(
        attribute_scores=_attribute_scores(request, labels, whole, spans),
        languages=languages,
        detected_languages=[detected],
        client_token=request.client_token,
    )


def _declared_languages(request: AnalyzeCommentRequest) -> list[str]:
    given = [request.languages] if isinstance(request.languages, str) else request.languages or []
    return list(dict.fromkeys(code.lower().partition("-")[0] for code in given if code))


def _check(request: AnalyzeCommentRequest) -> None:
    if not request.comment.text.strip():
        raise PerspectiveError("COMMENT_EMPTY", "Comment must be non-empty.")
    if len(request.comment.text.encode()) > _LONGEST_BYTES:
        raise PerspectiveError("COMMENT_TOO_LONG", f"Comment text is over {_LONGEST_BYTES} bytes.")
    if not request.requested_attributes:
        raise PerspectiveError("NO_REQUESTED_ATTRIBUTES", "Missing requested_attributes.")
    for name in request.requested_attributes:
        theirs = name in _MEASURED or name.removesuffix("_EXPERIMENTAL") in _NOT_MEASURED
        if not (theirs or request.drop_unsupported_attributes):
            raise PerspectiveError("INVALID_REQUEST", f"Unknown attribute: {name[:64]}")


def _scored(results: list[ValidationResult]) -> list[ValidationResult]:
    # The reply has no place to say that only the rules answered, and their low score would pass an insult.
    if unsound := next((result for result in results if result.status != "success"), None):
        raise ToolUnavailableError("; ".join(unsound.errors))
    return results


def _labels(request: AnalyzeCommentRequest, whole: ValidationResult, languages: list[str], how: str) -> dict[str, str]:
    """Our label for each attribute that can be answered."""
    labels = {}
    for name in request.requested_attributes:
        if _MEASURED.get(name) in whole.scores and set(languages) <= set(LANGUAGES):
            labels[name] = _MEASURED[name]
        elif not request.drop_unsupported_attributes:
            raise PerspectiveError(
                "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
                f"Attribute {name} does not support request languages: {','.join(languages)}",
                languageNotSupportedByAttributeError={"attribute": name, how: languages},
            )
    return labels


async def _sentences(service: Service, text: str, language: str) -> list[tuple[int, int, ValidationResult]]:
    (spans,) = await run_in_threadpool(lambda: service.engine.tools.sentences.split([(text, language)]))
    results = _scored(await score(service, [text[start:end] for start, end in spans], language))
    return [(start, end, result) for (start, end), result in zip(spans, results, strict=True)]


def _attribute_scores(
    request: AnalyzeCommentRequest,
    labels: dict[str, str],
    whole: ValidationResult,
    spans: Sequence[tuple[int, int, ValidationResult]],
) -> dict[str, AttributeScores]:
    units = list(accumulate((1 + (character > "\uffff") for character in request.comment.text), initial=0))
    shown = {}
    for name, label in labels.items():
        parameters = request.requested_attributes[name]
        least = (parameters and parameters.score_threshold) or 0.0
        summary = Score(value=whole.scores[label]) if whole.scores[label] >= least else None
        span_scores = [
            SpanScore(begin=units[start], end=units[end], score=Score(value=value))
            for start, end, result in spans
            if (value := result.scores.get(label, 0.0)) >= least
        ]
        if summary or span_scores:
            shown[name] = AttributeScores(summary_score=summary, span_scores=span_scores or None)
    return shown
