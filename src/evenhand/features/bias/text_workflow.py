"""The bias_text workflow: analyse, summarise, highlight."""

from functools import partial
from typing import Any

from evenhand.features.bias.detection import bias_scores, find_bias
from evenhand.features.bias.result import BiasResult
from evenhand.features.bias.rewriting import rewrite
from evenhand.features.bias.rule_set import BIAS_RULES
from evenhand.features.bias.second_opinion import consult, consultation_of
from evenhand.features.consulting import shortened
from evenhand.features.reading import TEXT_TOOLS, read_documents
from evenhand.features.shape import Workflow, WorkflowState, pipeline
from evenhand.render.highlight import highlight_html

_SUMMARISE_OVER = 500
_ASSESSMENT_LENGTH = 200


def analyze(state: WorkflowState) -> dict[str, Any]:
    run = state["run"]
    results = []
    for read, findings in find_bias(run, state["documents"]):
        result = BiasResult.of(read.document, findings=findings, scores=bias_scores(read, findings))
        read.record_on(result, "implicit_bias")
        result.metadata.versions.rules = BIAS_RULES.version
        result.metadata.versions.charter = run.charter.version
        safe = [finding for finding in findings if finding.source not in run.options.keep_wording]
        result.rewritten = rewrite(result.text, safe, read.language)
        result.rewritten_title = rewrite(result.title, safe, read.language, "title")
        results.append(result)
    if run.llm.enabled:
        reads = read_documents(run, state["documents"])
        consult(run, reads, results)
        for read, result in zip(reads, results, strict=True):
            result.scores = bias_scores(read, result.findings)
    return {"results": results}


def summarize(state: WorkflowState) -> dict[str, Any]:
    run = state["run"]
    wanted, length = run.options.enable_summary, run.options.summary_max_length or run.settings.summary_max_length
    for read, result in zip(read_documents(run, state["documents"]), state["results"], strict=True):
        written = consultation.summary if (consultation := consultation_of(run, result)) else ""
        counted = partial(run.tools.summarizer.summarize, result.findings, read.language)
        result.overall_assessment = shortened(written) or counted(_ASSESSMENT_LENGTH)
        if wanted or (wanted is None and len(result.text) > _SUMMARISE_OVER):
            result.summary = shortened(written, length) or counted(length)
    return {"results": state["results"]}


def highlight(state: WorkflowState) -> dict[str, Any]:
    for result in state["results"]:
        result.highlighted_html = highlight_html(result.text, result.findings)
        result.highlighted_title_html = highlight_html(result.title, result.findings, "title")
    return {"results": state["results"]}


BIAS_TEXT = Workflow(
    "bias_text",
    pipeline(WorkflowState, analyze, summarize, highlight),
    needs=(*TEXT_TOOLS, "rules", "summarizer"),
    uses=("encoder",),
)
