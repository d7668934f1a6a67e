"""A feature that knows only text reviews a picture by its words."""

import re

import pytest

from evenhand import Document
from evenhand.features.installed import feature_names
from evenhand.render.pictures import from_data_url
from evenhand.tools.ocr.fake import FakeOcr
from examples.jargon_feature.evenhand_jargon import JARGON
from tests.images.pages import blank, boxed_words, finding_on, is_black, note, saved

PICTURE = Document(image=blank(900, 200))
CONTACT = "The mayor is a stupid idiot. Call 06 39 98 12 34 now."


def test_another_packages_feature_gets_the_words_and_its_findings_get_boxes(seeing):
    page = note("Let us leverage the plan")
    (result,) = seeing.run(JARGON, [Document(image=page.saved())])
    assert [(boxed_words(page, found), found.evidence_source) for found in result.findings] == [
        ("leverage", "ocr_text")
    ]
    assert (result.not_checked, result.image_width) == (["picture"], 640)


@pytest.mark.parametrize("feature", [name for name in feature_names() if name != "translate"])
@pytest.mark.parametrize("text", ["The town needs more cycle lanes.", ""])
def test_each_feature_takes_a_picture_with_or_without_words(reading, feature, text):
    (result,) = reading(text).run(feature, [PICTURE])
    assert (result.status, result.text, result.image_width) == ("success", text, 900)
    assert "picture" in result.not_checked
    if not text:
        assert result.warnings == ["No text was found in the picture."]


def test_a_flyer_is_moderated(reading):
    (result,) = reading(CONTACT).run("validate", [PICTURE])
    assert result.verdict != "accept"
    assert finding_on(result, "idiot").boxes


@pytest.mark.parametrize(
    ("ocr", "verdict"),
    [
        (FakeOcr("I suggest more benches in the park."), "accept"),
        (FakeOcr("I suggest more benches in the park.", confidence=0.6), "review"),
        (FakeOcr(""), "review"),
    ],
)
def test_a_flyer_that_was_not_read_well_is_not_accepted(with_ocr, ocr, verdict):
    assert next(with_ocr({"ocr": ocr}).run("validate", [PICTURE])).verdict == verdict


@pytest.mark.parametrize("degrees", [0, 8, 90])
def test_personal_data_cannot_be_read_in_the_masked_picture(seeing, degrees):
    text = "For the fair, please write to Margaret Ellison or call 020 7946 0321, or else m.ellison@example.org today"
    page = note(f"\n{text}", width=600, height=260, size=26).turned(degrees)
    (result,) = seeing.run("anonymize", [Document(image=page.saved())])
    assert [finding.type for finding in result.findings] == ["PERSONNE", "TELEPHONE", "EMAIL"]
    left = seeing.analyze_image(saved(from_data_url(result.image_base64))).ocr_text
    assert "the fair" in left
    assert not re.search(r"Marg|aret|llis|\d\d|@|example", left)


def test_lines_that_were_read_badly_are_blacked_out(with_ocr):
    (result,) = with_ocr({"ocr": FakeOcr("Jxxn Dxpxnt", confidence=0.3)}).run("anonymize", [PICTURE])
    assert from_data_url(result.image_base64).getpixel((450, 50)) == (0, 0, 0)


def test_with_masking_no_result_keeps_the_picture_as_it_came_and_ocr_runs_once(reading):
    events = []
    features = [("validate", {}), ("anonymize", {}), ("bias", {})]
    (results,) = reading(CONTACT).run_together(features, [PICTURE], on_event=events.append)
    (number,) = finding_on(results[1], "06 39").boxes
    assert all(is_black(from_data_url(result.image_base64), number) for result in results)
    assert [event.context.get("tool_name") for event in events].count("ocr.read") == 2  # Its start and its end.


def test_when_masking_fails_no_result_has_a_picture(reading):
    class Broken:
        def find(self, *_):
            raise RuntimeError("broken")

    (results,) = reading(CONTACT, {"masking": Broken()}).run_together([("validate", {}), ("anonymize", {})], [PICTURE])
    assert [(result.status, result.image_base64) for result in results] == [("success", None), ("failed", None)]
