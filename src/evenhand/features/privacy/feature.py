"""The anonymize feature: its workflow and evaluator."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from evenhand.core.charter import Charter
from evenhand.core.document import Document
from evenhand.core.finding import Finding
from evenhand.core.spans import Locator
from evenhand.features.privacy.result import AnonymizationResult, Entity
from evenhand.features.privacy.second_opinion import SecondLook, look_again, note_second_looks
from evenhand.features.privacy.wording import explanation, reasoning
from evenhand.features.reading import TEXT_TOOLS, ReadDocument, read_documents
from evenhand.features.shape import Evaluation, Feature, Run, Workflow, WorkflowState, pipeline
from evenhand.tools.llm.questions import Answer
from evenhand.tools.masking.placeholders import Numbering
from evenhand.tools.masking.protocol import Detection, Mention, Passages

_NEEDS_MODEL = ("names", "addresses")


class MaskingState(WorkflowState):
    detections: list[Detection]
    second_looks: list[list[Answer[SecondLook]]]


def detect(state: MaskingState) -> dict[str, Any]:
    run, documents = state["run"], state["documents"]
    readings = [_passages(read) for read in read_documents(run, documents)]
    detections = run.tools.masking.find([list(document.fields.values()) for document in documents], readings)
    detections, second_looks = look_again(run, read_documents(run, documents), detections)
    kept = [_not_allowed(*pair, run.charter) for pair in zip(documents, detections, strict=True)]
    return {"detections": kept, "second_looks": second_looks}


def mask(state: MaskingState) -> dict[str, Any]:
    reads = read_documents(state["run"], state["documents"])
    results = [_result(read, found) for read, found in zip(reads, state["detections"], strict=True)]
    note_second_looks(state["run"], results, state["second_looks"])
    return {"results": results}


def _passages(read: ReadDocument) -> list[Passages]:
    return [
        [(excerpt.start, reading) for excerpt, reading in read.passages if excerpt.field == name]
        for name in read.document.fields
    ]


def _not_allowed(document: Document, detection: Detection, charter: Charter) -> Detection:
    """Leaves in what lies wholly within one of the charter's allowed terms, such as the mayor's name."""

    def kept(text: str, mentions: Sequence[Mention]) -> Sequence[Mention]:
        if not (mentions and charter.allowed_terms):
            return mentions
        locator = Locator(text)
        allowed = {at for term in charter.allowed_terms for span in locator.locate(term) for at in range(*span)}
        return [mention for mention in mentions if not allowed.issuperset(range(mention.start, mention.end))]

    return replace(detection, mentions=[*map(kept, document.fields.values(), detection.mentions)])


def _result(read: ReadDocument, detection: Detection) -> AnonymizationResult:
    document, texts = read.document, list(read.document.fields.values())
    masked, placeholders = Numbering(texts).mask(texts, detection)
    result = AnonymizationResult.of(
        document, entity_mapping=masked.mapping, keywords_extracted=list(detection.keywords)
    )
    result.anonymized_title, result.anonymized_text = masked.texts
    for field, mentions, own in zip(document.fields, detection.mentions, placeholders, strict=True):
        for mention, placeholder in zip(mentions, own, strict=True):
            finding = Finding.at(
                document,
                field,
                mention.start,
                mention.end,
                type=mention.type,
                severity="high" if mention.type in ("IBAN", "IDENTIFIANT") else "medium",
                explanation=explanation(mention, read.language),
                suggestion=placeholder,
                replacement=placeholder,
                score=round(mention.score, 4),
                source=mention.source,
            )
            result.findings.append(finding)
            result.entities.append(
                Entity(
                    original=finding.text_span,
                    placeholder=placeholder,
                    entity_type=mention.type,
                    field=field,
                    start_pos=mention.start,
                    end_pos=mention.end,
                )
            )
    read.record_on(result, *_NEEDS_MODEL)
    if problem := read.model_error or detection.names_unchecked:
        result.degrade(problem, *_NEEDS_MODEL)
        result.skip(warning="Names and addresses were not checked by the model. Read the text before publishing it.")
    counts = Counter(entity.entity_type for entity in result.entities)
    result.reasoning = reasoning(counts, read.language, names_checked=not problem)
    return result


def evaluate(run: Run, results: Sequence[AnonymizationResult]) -> list[Evaluation]:
    return [
        Evaluation.of_checks(
            {
                "the mapping does not restore the input": (result.title, result.text)
                == (result.restore(result.anonymized_title or ""), result.restore(result.anonymized_text or "")),
                "names were not checked": "names" not in result.not_checked,
            }
        )
        for result in results
    ]


ANONYMIZE = Feature(
    "anonymize",
    [Workflow("anonymize", pipeline(MaskingState, detect, mask), needs=(*TEXT_TOOLS, "masking"), uses=("encoder",))],
    AnonymizationResult,
    evaluate,
)
