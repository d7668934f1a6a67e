"""The correct feature: its workflow and evaluator."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import regex

from evenhand.core.document import Document, FieldName
from evenhand.core.errors import ToolUnavailableError, describe
from evenhand.core.finding import Finding
from evenhand.core.labels import quoted
from evenhand.core.spans import in_reading_order
from evenhand.core.text import apply_edits
from evenhand.features.evidence import not_allowed
from evenhand.features.reading import TEXT_TOOLS, ReadDocument, read_documents
from evenhand.features.shape import Evaluation, Feature, Run, Workflow, WorkflowState, pipeline
from evenhand.features.wording.draft import BLOT, blotted, sentences
from evenhand.features.wording.proofreading import proofread
from evenhand.features.wording.result import CorrectionResult
from evenhand.features.wording.rules import rules_version
from evenhand.features.wording.second_opinion import consult
from evenhand.tools.grammar.protocol import Remark

_FRENCH_TYPES = {"spelling": "orthographe", "grammar": "grammaire", "typography": "typographie", "clarity": "clarté"}
_NUMBER = regex.compile(r"\d+")


def check(state: WorkflowState) -> dict[str, Any]:
    run, results = state["run"], []
    for read in read_documents(run, state["documents"], encode=False):
        result = CorrectionResult.of(read.document, original=read.document.text)
        replace(read, model_version=None, model_error=None).record_on(result)
        result.metadata.versions.rules = rules_version()
        if read.other_language:
            result.skip("spelling", "grammar", "typography")
        else:
            texts = {name: blotted(text) for name, text in read.document.fields.items()}
            for sentence in sentences(read, texts, run.tools.spelling):
                result.findings += _findings(read.document, sentence.field, proofread(sentence), sentence.start)
        results.append(result)
    return {"results": results}


def ask_grammar_tool(state: WorkflowState) -> dict[str, Any]:
    run, problem = state["run"], None
    for read, result in zip(read_documents(run, state["documents"], encode=False), state["results"], strict=True):
        if read.other_language:
            continue
        try:
            # After one failure, the rest of the batch does not wait for another.
            result.findings += [] if problem else _outside_findings(run, read)
        except ToolUnavailableError as error:
            problem = describe(error)
        if problem:
            result.degrade(problem, "grammar_server")
    return {"results": state["results"]}


def apply(state: WorkflowState) -> dict[str, Any]:
    run = state["run"]
    if run.llm.enabled:
        consult(run, read_documents(run, state["documents"], encode=False), state["results"])
    for read, result in zip(read_documents(run, state["documents"], encode=False), state["results"], strict=True):
        result.findings = in_reading_order(_compatible(not_allowed(result.findings, read, run.charter)))
        made = [finding for finding in result.findings if finding.replacement is not None]
        result.corrected_title, result.corrected = (
            apply_edits(text, [(f.span[0], f.span[1], f.replacement or "") for f in made if f.field == name])
            for name, text in result.fields.items()
        )
        result.changes = [_change(finding, read.language) for finding in made]
        result.reasoning = _reasoning(made, len(result.findings) - len(made), read)
    return {"results": state["results"]}


def _outside_findings(run: Run, read: ReadDocument) -> list[Finding]:
    fields = read.document.fields
    findings: list[Finding] = []
    for name, remarks in zip(fields, run.tools.grammar.check(list(fields.values()), read.language), strict=True):
        text = blotted(fields[name]) if remarks else ""
        findings += _findings(read.document, name, [r for r in remarks if BLOT not in text[r.start : r.end]])
    return findings


def _findings(document: Document, field: FieldName, remarks: Iterable[Remark], offset: int = 0) -> Iterator[Finding]:
    text = document.fields[field]
    for remark in remarks:
        start, replacement = offset + remark.start, remark.replacement
        if replacement and "’" in text[max(0, start - 300) : start + 300]:
            replacement = replacement.replace("'", "’")
        yield Finding.at(
            document,
            field,
            start,
            offset + remark.end,
            type=remark.type,
            severity="low",
            explanation=remark.explanation,
            suggestion=replacement or remark.suggestion,
            replacement=replacement,
            score=0.5 if replacement is None else 0.9,
            source=remark.source,
        )


def _compatible(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Of two changes to the same characters, the first is made. Doubts about changed words are dropped too."""
    changed: set[tuple[FieldName, int]] = set()
    for finding in sorted(findings, key=lambda found: found.replacement is None):
        places = {(finding.field, at) for at in range(*finding.span)}
        if finding.type == "clarity":
            yield finding
        elif changed.isdisjoint(places):
            changed |= places
            yield finding


def _change(finding: Finding, language: str) -> str:
    if finding.type == "typography" and not any(map(str.isalpha, finding.text_span)):
        return finding.explanation
    return f"{quoted(finding.text_span, language)} → {quoted(finding.replacement or '', language)}"


def _reasoning(made: Sequence[Finding], advice: int, read: ReadDocument) -> str:
    if read.other_language:
        return "Nothing was changed: only English and French are corrected."
    counts = Counter(finding.type for finding in made)
    if read.language == "fr":
        listed = ", ".join(f"{_FRENCH_TYPES.get(kind, kind)} ({count})" for kind, count in counts.items())
        done = f"Corrections\u00a0: {listed}." if made else "Aucune correction."
        return f"{done} Conseils non appliqués\u00a0: {advice}." if advice else done
    listed = ", ".join(f"{kind} ({count})" for kind, count in counts.items())
    done = f"Corrected: {listed}." if made else "Nothing was changed."
    return f"{done} Advice not applied: {advice}." if advice else done


def evaluate(run: Run, results: Sequence[CorrectionResult]) -> list[Evaluation]:
    return [
        Evaluation.of_checks(
            {
                "a number changed": _NUMBER.findall(result.text) == _NUMBER.findall(result.corrected or ""),
                "most of the text changed": sum(len(f.text_span) for f in result.findings if f.replacement is not None)
                <= max(40, len(result.text) // 2),
            }
        )
        for result in results
    ]


CORRECT = Feature(
    "correct",
    [
        Workflow(
            "correct",
            pipeline(WorkflowState, check, ask_grammar_tool, apply),
            needs=(*TEXT_TOOLS, "spelling"),
            uses=("grammar",),
        )
    ],
    CorrectionResult,
    evaluate,
)
