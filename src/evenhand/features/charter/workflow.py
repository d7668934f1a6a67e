"""The validate workflow: look for breaches, categorise, and decide, with a language model if one is named."""

from typing import Any

from evenhand.core.charter import in_language
from evenhand.core.spans import in_reading_order
from evenhand.features.category.classifier import choose_category, given_category
from evenhand.features.charter.detection import ABUSE, MODEL_GROUNDS, applies, find_breaches
from evenhand.features.charter.result import ValidationResult
from evenhand.features.charter.rule_set import ASPECT_RULES, CHARTER_RULES
from evenhand.features.charter.second_opinion import consult
from evenhand.features.charter.topic import check_topic
from evenhand.features.charter.verdict import NEVER_REJECTS, conclude, is_spam
from evenhand.features.charter.wording import NO_CATEGORY
from evenhand.features.evidence import ModelView
from evenhand.features.reading import TEXT_TOOLS, ReadDocument, read_documents
from evenhand.features.shape import Run, Workflow, WorkflowState, pipeline


def check(state: WorkflowState) -> dict[str, Any]:
    run = state["run"]
    results = []
    for read, findings in find_breaches(run, state["documents"]):
        result = ValidationResult.of(read.document, findings=findings)
        read.record_on(result, "implicit_abuse", "off_topic", "category")
        result.metadata.versions.rules = CHARTER_RULES.version
        result.metadata.versions.charter = run.charter.version
        _score(run, read, result)
        if read.passages and applies(run.charter, "off_topic"):
            result.scores["off_topic"], astray = check_topic(run, read)
            result.findings = in_reading_order([*findings, *astray])
        if applies(run.charter, "false_information"):
            result.skip("false_information")
        results.append(result)
    return {"results": results}


def _score(run: Run, read: ReadDocument, result: ValidationResult) -> None:
    model = ModelView(read)
    scores = {name: 0.0 for name in run.charter.rules if applies(run.charter, name) and name not in NEVER_REJECTS}
    if model.passages:
        scores |= {label: round(model.highest(label), 4) for label in (*MODEL_GROUNDS, "toxicity", "profanity")}
    for finding in result.findings:
        scores[finding.type] = max(scores.get(finding.type, 0.0), finding.score)
    result.scores = scores | {"toxicity": max(scores.get(label, 0.0) for label in (*ABUSE, "toxicity"))}


def categorize(state: WorkflowState) -> dict[str, Any]:
    run = state["run"]
    for read, result in zip(read_documents(run, state["documents"]), state["results"], strict=True):
        choice = choose_category(run, read)
        result.category, result.original_category = choice.category, choice.original_category
        result.category_confidence, result.category_reasoning = choice.confidence, choice.reasoning
    return {"results": state["results"]}


def decide(state: WorkflowState) -> dict[str, Any]:
    run = state["run"]
    reads = read_documents(run, state["documents"])
    all_aspects = run.tools.rules.match(ASPECT_RULES, [read.sentences for read in reads])
    all_seen = consult(run, reads, state["results"]) if run.llm.enabled else [set() for _ in reads]
    for read, result, aspects, seen in zip(reads, state["results"], all_aspects, all_seen, strict=True):
        conclude(result, read, run.charter)
        if is_spam(result.findings) and not run.options.categorize_spam:
            _uncategorize(read, result)
        asks = {"question" for sentence, _ in read.sentences if sentence.text.rstrip().endswith("?")}
        shown = {hit.rule.type for hit in aspects} | asks | seen if result.verdict != "reject" else set()
        result.encouraged_aspects = [
            in_language(wording, read.language) for name, wording in run.charter.encouraged.items() if name in shown
        ]
    return {"results": state["results"]}


def _uncategorize(read: ReadDocument, result: ValidationResult) -> None:
    result.category, result.original_category = None, given_category(read)
    result.category_confidence, result.category_reasoning = 0.0, NO_CATEGORY[read.language]


VALIDATE_TEXT = Workflow(
    "validate", pipeline(WorkflowState, check, categorize, decide), needs=(*TEXT_TOOLS, "rules"), uses=("encoder",)
)
