"""The translate feature: its workflow and evaluator."""

from collections.abc import Sequence
from typing import Any

from evenhand.core.document import Document
from evenhand.features.reading import TEXT_TOOLS
from evenhand.features.shape import Evaluation, Feature, Run, Workflow, WorkflowState, pipeline
from evenhand.features.translation.attempt import Attempt
from evenhand.features.translation.literals import LITERAL, is_intact, words
from evenhand.features.translation.offline import translate_offline
from evenhand.features.translation.options import TranslationOptions, language_code
from evenhand.features.translation.provider import translate_by_provider
from evenhand.features.translation.result import TranslationResult
from evenhand.tools.language.protocol import Guess

_OTHER = {"en": "fr", "fr": "en"}
_ENOUGH_TO_IDENTIFY = 200


class State(WorkflowState):
    attempts: list[Attempt]
    """Of the documents that have something to translate."""


def choose_languages(state: State) -> dict[str, Any]:
    run, documents = state["run"], state["documents"]
    guesses = run.tools.language.identify([LITERAL.sub(" ", document.whole) for document in documents])
    results, attempts = [], []
    for document, guess in zip(documents, guesses, strict=True):
        source, target = _direction(run.options, document, guess)
        result = TranslationResult.of(document, original=document.text, source_language=source, target_language=target)
        result.metadata.language = source
        if source == target:
            result.warnings.append(f"The text is already in '{target}', so it was not translated.")
        elif not words(document.whole):
            result.warnings.append("The text has no words to translate.")
        else:
            attempts.append(Attempt(document, result, source, target))
        results.append(result)
    return {"results": results, "attempts": attempts}


def translate(state: State) -> dict[str, Any]:
    run, attempts = state["run"], state["attempts"]
    provider_first = run.llm.enabled and (run.options.escalate or run.settings.escalate) == "always"
    if provider_first:
        translate_by_provider(run, attempts)
    failures = list(translate_offline(run, [attempt for attempt in attempts if not attempt.is_done]))
    if run.llm.enabled and not provider_first:
        translate_by_provider(run, [attempt for attempt, _ in failures])
    for attempt, reason in failures:
        if not attempt.is_done:
            attempt.result.degrade(reason, "translation")
            attempt.result.status = "failed"
    return {"results": state["results"]}


def _direction(options: TranslationOptions, document: Document, guess: Guess) -> tuple[str, str]:
    declared = options.source or language_code(document.lang or "")
    source = declared or guess.other or guess.language
    target = options.target or _OTHER.get(source, "en")
    # A few words are often misjudged, and whoever names a target expects them not to be in it.
    if source == target and not (declared or guess.other or guess.sure) and len(document.whole) < _ENOUGH_TO_IDENTIFY:
        source = _OTHER[target]
    return source, target


def evaluate(run: Run, results: Sequence[TranslationResult]) -> list[Evaluation]:
    texts = [LITERAL.sub(" ", f"{result.translated_title or ''}\n{result.translated or ''}") for result in results]
    return [_evaluation(*pair) for pair in zip(results, run.tools.language.identify(texts), strict=True)]


def _evaluation(result: TranslationResult, guess: Guess) -> Evaluation:
    if result.translated is None:
        return Evaluation(float(result.status != "failed"), passed=True, justification="nothing was translated")
    still_source = guess.sure and guess.language == result.source_language and len(words(result.translated)) > 8
    return Evaluation.of_checks(
        {
            "a placeholder, link or number changed": is_intact(result.text, result.translated),
            "the translation still reads as the source language": not still_source,
            "the translation is under half as long as the text": len(result.translated.encode()) + 20
            >= len(result.text.encode()) / 2,
        }
    )


TRANSLATE = Feature(
    "translate",
    [Workflow("translate", pipeline(State, choose_languages, translate), needs=TEXT_TOOLS, uses=("translator",))],
    TranslationResult,
    evaluate,
    TranslationOptions,
)
