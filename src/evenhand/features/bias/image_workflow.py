"""The bias_image workflow: OCR and a caption side by side, then the text workflow on both."""

from dataclasses import replace
from typing import Any

from langgraph.graph import END, START, StateGraph

from evenhand.core.document import Document
from evenhand.core.errors import describe
from evenhand.features.bias.result import BiasResult
from evenhand.features.bias.text_workflow import BIAS_TEXT
from evenhand.features.pictures import NO_TEXT, decoded, read_picture
from evenhand.features.shape import Graph, Run, Workflow, WorkflowState


class ImageState(WorkflowState):
    captions: list[str | Exception | None]
    merged: list[Document]


def decode(state: ImageState) -> dict[str, Any]:
    for document in state["documents"]:
        decoded(state["run"], document)
    return {}


def ocr(state: ImageState) -> dict[str, Any]:
    for document in state["documents"]:
        read_picture(state["run"], document)
    return {}


def caption(state: ImageState) -> dict[str, Any]:
    return {"captions": [_caption(state["run"], document) for document in state["documents"]]}


def _caption(run: Run, document: Document) -> str | Exception | None:
    key = _caption, document
    if key not in run.memo:
        try:
            run.memo[key] = run.tools.caption.describe(decoded(run, document).pixels) or None
        except Exception as error:  # The words can still be judged.
            return error
    written: str | None = run.memo[key]
    return written


def merge(state: ImageState) -> dict[str, Any]:
    pairs = zip(state["documents"], state["captions"], strict=True)
    reads = ((read_picture(state["run"], document), written) for document, written in pairs)
    return {"merged": [read.as_text(written if isinstance(written, str) else None) for read, written in reads]}


def analyze(state: ImageState) -> dict[str, Any]:
    return {"results": [review_words(state["run"], document) for document in state["merged"]]}


def review_words(run: Run, document: Document) -> BiasResult:
    """The text workflow's result, which for a picture always has a summary."""
    summarise = run.options.enable_summary is not False
    if not document.whole.strip():
        summary = NO_TEXT if summarise else None
        return BiasResult.of(document, overall_assessment=NO_TEXT, summary=summary, highlighted_html="")
    options = run.options.model_copy(update={"enable_summary": summarise})
    state = {"run": replace(run, options=options), "documents": [document]}
    result: BiasResult = BIAS_TEXT.graph.invoke(state)["results"][0]
    return result


def place(state: ImageState) -> dict[str, Any]:
    run = state["run"]
    for document, written, result in zip(state["documents"], state["captions"], state["results"], strict=True):
        read = read_picture(run, document)
        read.record_on(result)
        result.ocr_text, result.merged_text = read.transcript.text, result.text
        if isinstance(written, str):
            result.caption_text = written
        elif written:
            result.degrade(describe(written), "picture")
        else:
            result.skip("picture")
    return {"results": state["results"]}


def _graph() -> Graph:
    graph: StateGraph[Any, Any, Any, Any] = StateGraph(ImageState)
    for step in (decode, ocr, caption, merge, analyze, place):
        graph.add_node(step.__name__, step)
    graph.add_edge(START, "decode").add_edge("decode", "ocr").add_edge("decode", "caption")
    graph.add_edge(["ocr", "caption"], "merge").add_edge("merge", "analyze").add_edge("analyze", "place")
    return graph.add_edge("place", END).compile()


BIAS_IMAGE = Workflow(
    "bias_image", _graph(), "image", needs=("ocr", *BIAS_TEXT.needs), uses=("caption", *BIAS_TEXT.uses)
)
