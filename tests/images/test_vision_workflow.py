"""The bias_image_vlm workflow."""

import base64
import re

import numpy as np
import pytest
from PIL import Image

from evenhand import Evenhand
from evenhand.tools.llm.fake import FakeProvider
from evenhand.tools.llm.protocol import ImageLimits, ProviderError
from evenhand.tools.ocr.fake import FakeOcr
from tests.images.pages import ADVERT, blank, finding_on, note, opened, saved, with_metadata
from tests.llm.mock_server import PROVIDERS, MockServer

TEXT = f"{ADVERT}.\nThe coffee is made by her."
WHY = {"type": "gender", "severity": "medium", "explanation": "It casts women as helpers.", "suggestion": "Vary it."}
REVIEW = {
    "visual_description": "A woman serves coffee to three seated men.",
    "reasoning_trace": "Only the woman serves.",
    "findings": [
        {"quote": "COFFEE is made by her", "visual_element": "", **WHY},
        {"quote": "", "visual_element": "the woman with the tray", **WHY},
    ],
    "summary": "The roles follow a stereotype.",
}
CONTACT = "Write to Amélie Lefèvre on 06 39 98 12 34 about the fair"


def test_one_call_gives_findings_on_the_words_and_on_the_picture(reading):
    provider = FakeProvider(REVIEW, trusted=True)
    result = reading(TEXT, {"llm": provider}).analyze_image(blank())
    assert [len(call.images) for call in provider.calls] == [1]
    assert (result.status, result.not_checked, result.metadata.workflow_id) == ("success", [], "bias_image_vlm")
    assert result.vlm_analysis.visual_description == result.caption_text == REVIEW["visual_description"]
    assert (result.vlm_analysis.reasoning_trace, result.summary) == (REVIEW["reasoning_trace"], REVIEW["summary"])
    quoted, visual = result.vlm_analysis.bias_instances
    assert (quoted.text_span, quoted.evidence_source, len(quoted.boxes)) == ("coffee is made by her", "ocr_text", 1)
    assert (visual.visual_element, visual.evidence_source) == ("the woman with the tray", "visual")
    assert (visual.start_char, visual.boxes[0].width) == (None, 400)
    assert visual in result.findings
    assert finding_on(result, "coffee").boxes
    assert finding_on(result, "salesman").source != "fake"


def test_a_quotation_that_ocr_did_not_read_is_dropped(reading):
    findings = [{"quote": "girls only", **WHY}, {"quote": "no boys", "visual_element": "the banner", **WHY}]
    engine = reading("Come to the fair.", {"llm": FakeProvider(REVIEW | {"findings": findings}, trusted=True)})
    result = engine.analyze_image(blank())
    assert [(finding.text_span, finding.visual_element) for finding in result.findings] == [("", "the banner")]
    assert "dropped" in result.warnings[0]


@pytest.mark.parametrize(("findings", "detected"), [(REVIEW["findings"][1:], True), ([], False)])
def test_a_picture_with_no_words_is_judged_by_the_model(reading, findings, detected):
    result = reading("", {"llm": FakeProvider(REVIEW | {"findings": findings}, trusted=True)}).analyze_image(blank())
    assert (result.status, result.bias_detected, result.not_checked) == ("success", detected, [])


def test_an_untrusted_provider_gets_neither_personal_data_nor_metadata(with_ocr, seeing):
    provider = FakeProvider({"visual_description": "A note from [PERSONNE_1]."})
    result = with_ocr({"llm": provider}).analyze_image(with_metadata(note(CONTACT, width=900).picture))
    (call,) = provider.calls
    assert b"Secret" not in call.images[0].data
    for seen in (seeing.analyze_image(call.images[0].data).ocr_text, call.messages[-1].content):
        assert "about the fair" in seen
        assert not re.search(r"Amélie|Lefèvre|\d\d", seen)
    assert result.caption_text == "A note from Amélie Lefèvre."


def test_a_trusted_provider_gets_the_picture_whole_but_no_metadata(reading):
    provider = FakeProvider(trusted=True)
    reading(CONTACT, {"llm": provider}).analyze_image(with_metadata(Image.new("RGB", (400, 200), "white")))
    sent = provider.calls[0].images[0].data
    assert b"Secret" not in sent
    assert opened(sent).convert("L").getextrema()[0] > 250


def test_nothing_is_sent_when_names_cannot_be_masked(rules_only):
    provider = FakeProvider()
    tools = {"llm": provider, "ocr": FakeOcr(CONTACT), "language": rules_only.tools.language}
    result = Evenhand(tools, model_dir=rules_only.settings.model_dir, offline=True).analyze_image(blank())
    assert (provider.calls, result.status) == ([], "partial")
    assert any("the picture was not sent" in error for error in result.errors)


def test_the_picture_is_fitted_to_the_providers_limits(reading):
    provider = FakeProvider(trusted=True)
    provider.image_limits = ImageLimits(("image/png",), max_bytes=200_000, max_side=500)
    noise = np.random.default_rng(0).integers(0, 256, (600, 900, 3), dtype=np.uint8)
    reading("", {"llm": provider}).analyze_image(saved(Image.fromarray(noise), "JPEG"))
    (image,) = provider.calls[0].images
    picture = opened(image.data)
    assert (picture.format, round(picture.width / picture.height, 1)) == ("PNG", 1.5)
    assert 100_000 < len(image.data) <= 200_000


def test_a_failed_call_falls_back_to_the_first_workflow(reading):
    provider = FakeProvider(bias_picture=ProviderError("pictures are refused", outage=False), trusted=True)
    result = reading(ADVERT, {"llm": provider}, caption_model="fake").analyze_image(blank())
    assert (result.status, result.metadata.workflow_id, result.vlm_analysis) == ("partial", "bias_image", None)
    assert (result.errors, result.not_checked) == (["fake: pictures are refused"], ["vision_model"])
    assert finding_on(result, "salesman").boxes
    assert "caption" in result.metadata.mock_components


@pytest.mark.parametrize(
    ("settings", "options", "sees", "reason"),
    [
        ({"image_analysis_mode": "traditional"}, {}, True, "the image mode is traditional"),
        ({}, {"image_mode": "traditional"}, True, "the image mode is traditional"),
        ({}, {"provider": "none"}, True, "no language model is named"),
        ({}, {}, False, "cannot be shown pictures"),
    ],
)
def test_the_router_says_why_the_picture_is_not_shown(reading, settings, options, sees, reason):
    provider = FakeProvider()
    provider.image_limits = ImageLimits() if sees else None
    metadata = reading(ADVERT, {"llm": provider}, **settings).analyze_image(blank(), **options).metadata
    assert metadata.workflow_id == "bias_image"
    assert reason in metadata.router_reasoning
    assert not any(call.images for call in provider.calls)


@pytest.mark.parametrize("name", PROVIDERS)
def test_each_provider_is_sent_the_picture_in_its_own_format(reading, name):
    with MockServer(REVIEW) as server:
        result = reading(TEXT, llm_vision=True, llm_trusted=[name], **server.settings(name)).analyze_image(blank())
    assert (result.status, len(server.requests), len(result.vlm_analysis.bias_instances)) == ("success", 1, 2)
    jpeg = re.search(r"[/_]9j[/_][\w+/=-]+", server.sent)[0]
    assert opened(base64.b64decode(jpeg.replace("_", "/").replace("-", "+") + "==")).size == (400, 200)
