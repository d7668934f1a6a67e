"""The bias_image_vlm workflow: one call to a model that sees, added to what the local engine finds in the words."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from evenhand.core.document import Document, Excerpt
from evenhand.core.errors import EvenhandError, describe
from evenhand.core.finding import SEVERITY_RANK, Finding, Severity
from evenhand.core.spans import merge
from evenhand.features import consulting
from evenhand.features.bias.image_workflow import BIAS_IMAGE, ocr, review_words
from evenhand.features.bias.picture_fields import VisionAnalysis
from evenhand.features.bias.result import BiasResult
from evenhand.features.bias.second_opinion import Instance, combined
from evenhand.features.bias.text_workflow import BIAS_TEXT
from evenhand.features.consulting import Prose, Remark
from evenhand.features.evidence import not_allowed
from evenhand.features.pictures import ReadPicture, read_picture
from evenhand.features.pieces import Piece, Quotations
from evenhand.features.reading import read_documents
from evenhand.features.shape import Run, Workflow, WorkflowState, pipeline
from evenhand.render.highlight import highlight_html
from evenhand.tools.llm.protocol import Image, ImageLimits
from evenhand.tools.llm.questions import Answer, Question

_PROMPT = Path(__file__).parent / "prompts" / "bias_picture.toml"
# Providers reduce a picture to about this, so more pixels only cost time.
_USEFUL_SIDE = 2048


class Sighting(Instance):
    quote: Prose = ""
    visual_element: Remark = ""


class PictureReview(BaseModel):
    visual_description: Prose
    reasoning_trace: Prose = ""
    findings: list[Sighting]
    summary: Remark = ""


class VisionState(WorkflowState):
    answers: list[Answer[PictureReview]]


def objection(run: Run) -> str | None:
    if (run.options.image_mode or run.settings.image_analysis_mode) != "vlm":
        return "the image mode is traditional"
    if not run.llm.enabled:
        return "no language model is named"
    return None if run.llm.image_limits else f"the model of {run.llm.name} cannot be shown pictures"


def look(state: VisionState) -> dict[str, Any]:
    run = state["run"]
    return {"answers": [_ask(run, read_picture(run, document)) for document in state["documents"]]}


def _ask(run: Run, read: ReadPicture) -> Answer[PictureReview]:
    document = read.as_text()
    try:
        image = _to_send(run, read, document)
    except EvenhandError as error:
        return Answer(error=f"{run.llm.name}: the picture was not sent: {describe(error)}", provider=run.llm.name)
    notes = {"title": document.title, "feedback": run.options.bias_prompt_feedback}
    data = {"text": document.text, **{name: note for name, note in notes.items() if note}}
    voice = consulting.voice(run, read_documents(run, [document], encode=False)[0].language)
    return run.llm.ask([Question(_PROMPT, PictureReview, data, voice, images=[image])])[0]


def _to_send(run: Run, read: ReadPicture, document: Document) -> Image:
    from evenhand.render.pictures import fitted

    pixels, limits = read.picture.pixels, run.llm.image_limits or ImageLimits()
    if not run.llm.trusted:
        (detection,) = run.tools.masking.find([[document.text, document.title]])
        if detection.names_unchecked:
            raise EvenhandError(f"its personal data cannot be masked: {detection.names_unchecked}")
        pixels = read.masked(box for mention in detection.mentions[0] for box in read.boxes(mention.start, mention.end))
    data, media_type = fitted(pixels, limits.media_types, limits.max_bytes, min(limits.max_side, _USEFUL_SIDE))
    return Image(data, media_type, redacted=not run.llm.trusted)


def analyze(state: VisionState) -> dict[str, Any]:
    run, results = state["run"], []
    for document, answer in zip(state["documents"], state["answers"], strict=True):
        if answer.value:
            result = _with_review(run, read_picture(run, document), answer.value, answer.provider)
        else:
            (result,) = BIAS_IMAGE.graph.invoke({"run": run, "documents": [document]})["results"]
            result.metadata.workflow_id = BIAS_IMAGE.id
            result.metadata.mock_components += run.tools.fakes(BIAS_IMAGE.uses)
            result.warnings.append(f"The vision model gave no answer, so {BIAS_IMAGE.id} reviewed the picture.")
        answer.record_on(result, "vision_model")
        results.append(result)
    return {"results": results}


def _with_review(run: Run, read: ReadPicture, review: PictureReview, provider: str) -> BiasResult:
    document = read.as_text()
    result = review_words(replace(run, options=run.options.model_copy(update={"provider": "none"})), document)
    quotations = Quotations(Piece(tuple(Excerpt(name, 0, text) for name, text in document.fields.items() if text)))
    (words,) = read_documents(run, [document], encode=False)
    theirs = merge(not_allowed(list(_located(review, document, quotations, provider)), words, run.charter))
    consulting.note_lost(result, quotations.lost)
    result.findings = combined(result.findings, theirs)
    read.record_on(result)
    for finding in theirs:
        for label in ("bias", finding.type):
            result.scores[label] = max(result.scores.get(label, 0.0), finding.score)

    length = run.options.summary_max_length or run.settings.summary_max_length
    # A summary that speaks of other findings than those shown would mislead.
    faithful = bool(theirs) == bool(result.findings) and not quotations.lost
    summary = (faithful and review.summary) or run.tools.summarizer.summarize(result.findings, words.language, length)
    result.overall_assessment = summary
    result.summary = None if run.options.enable_summary is False else consulting.shortened(summary, length)
    result.highlighted_html = highlight_html(result.text, result.findings)
    result.highlighted_title_html = highlight_html(result.title, result.findings, "title")
    result.ocr_text, result.merged_text = read.transcript.text, result.text
    result.caption_text = review.visual_description
    severities: list[Severity] = ["low", *(finding.severity for finding in theirs)]
    result.vlm_analysis = VisionAnalysis(
        visual_description=review.visual_description,
        reasoning_trace=review.reasoning_trace,
        bias_detected=bool(theirs),
        bias_instances=[read.placed(finding) for finding in theirs],
        overall_assessment=review.summary,
        risk_level=max(severities, key=SEVERITY_RANK.__getitem__),
    )
    return result


def _located(review: PictureReview, document: Document, quotations: Quotations, provider: str) -> Iterator[Finding]:
    """A quotation that is not in the text is dropped, and its finding too unless that names a part of the picture."""
    for sighting in review.findings:
        details = sighting.model_dump(exclude={"quote", "visual_element"})
        details |= {"score": consulting.SCORES[sighting.severity], "source": provider}
        if sighting.quote.strip() and (place := quotations.place(sighting.quote)):
            yield Finding.at(document, *place, visual_element=sighting.visual_element or None, **details)
        elif sighting.visual_element or not sighting.quote.strip():
            yield Finding(visual_element=sighting.visual_element or "the whole picture", **details)


BIAS_IMAGE_VLM = Workflow(
    "bias_image_vlm",
    pipeline(VisionState, ocr, look, analyze),
    "image",
    needs=BIAS_IMAGE.needs,
    uses=BIAS_TEXT.uses,
    objection=objection,
)
