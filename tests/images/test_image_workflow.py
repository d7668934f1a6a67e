"""The bias_image workflow, and the facade."""

import asyncio
import threading

import pytest

from evenhand import Document, EvenhandError
from evenhand.render.pictures import from_data_url
from evenhand.tools.caption.standins import FakeCaptioner
from evenhand.tools.ocr.fake import FakeOcr
from tests.images.pages import ADVERT, blank, finding_on, note, with_metadata


def test_words_and_caption_are_merged_and_each_finding_says_which_it_is_from(reading):
    caption = "a shop window. Applicants over 45 need not apply"
    result = reading(f"{ADVERT}.", {"caption": FakeCaptioner(caption)}).analyze_image(blank())
    assert (result.ocr_text, result.caption_text) == (f"{ADVERT}.", caption)
    assert result.merged_text == result.text == f"{ADVERT}.\n\n{caption}"
    in_words, in_caption = finding_on(result, "salesman"), finding_on(result, "over 45")
    assert (in_words.evidence_source, in_caption.evidence_source) == ("ocr_text", "caption")
    assert [(box.width, box.height) for box in in_caption.boxes] == [(400, 200)]
    assert all(map(result.is_grounded, result.findings))
    assert 'class="bias-gender"' in result.highlighted_html
    assert "salesman" in result.summary
    assert (result.metadata.workflow_id, result.not_checked) == ("bias_image", [])


def test_ocr_and_captioning_run_side_by_side(with_ocr):
    both = threading.Barrier(2, timeout=20)

    class Waiting:
        def read(self, picture):
            both.wait()
            return []

        def describe(self, picture):
            both.wait()
            return "a field"

    result = with_ocr({"ocr": Waiting(), "caption": Waiting()}).analyze_image(blank())
    assert (result.status, result.text, result.bias_detected) == ("success", "a field", False)


def test_without_a_captioner_the_picture_itself_is_not_checked(reading):
    result = reading("The library opens at nine.").analyze_image(blank())
    assert (result.status, result.bias_detected, result.caption_text) == ("success", False, None)
    assert result.not_checked == ["picture"]


def test_a_captioner_that_fails_costs_only_the_caption(reading):
    class Broken:
        def describe(self, picture):
            raise MemoryError("no room")

    result = reading(ADVERT, {"caption": Broken()}).analyze_image(blank())
    assert (result.status, result.not_checked, result.bias_detected) == ("partial", ["picture"], True)
    assert "no room" in result.errors[0]


def test_a_captioner_that_is_named_but_not_installed_says_how_to_get_it(reading, monkeypatch):
    monkeypatch.setattr("evenhand.tools.caption.find_spec", lambda name: None)
    assert reading(ADVERT, caption_model="auto").analyze_image(blank()).status == "success"
    assert "evenhand[caption]" in reading(ADVERT, caption_model="blip").analyze_image(blank()).errors[0]


def test_stand_ins_are_never_a_default_and_are_declared(make_engine, seeing):
    engine = make_engine(ocr_tool="fake", caption_model="fake", caption_preload=True)
    assert engine.tools.fakes(["caption", "ocr"]) == ["caption"]
    metadata = engine.analyze_image(blank()).metadata
    assert (metadata.mock_mode, metadata.mock_components) == (True, ["caption", "ocr"])
    assert not seeing.analyze_image(blank()).metadata.mock_mode


def test_the_picture_comes_back_upright_and_without_its_metadata(reading):
    result = reading(ADVERT).analyze_image(with_metadata(note().turned(90).picture, orientation=6))
    picture = from_data_url(result.image_base64)
    assert picture.size == (result.image_width, result.image_height) == (640, 90)
    assert (dict(picture.getexif()), picture.info.get("comment")) == ({}, None)


def test_a_picture_is_given_as_bytes_or_a_path(reading, tmp_path):
    engine, path = reading(ADVERT), tmp_path / "advert"
    path.write_bytes(blank())
    results = [engine.analyze_image(given) for given in (path, str(path), bytearray(blank()))]
    assert all(result.bias_detected for result in [*results, asyncio.run(engine.analyze_image_async(path))])
    assert "No such file" in engine.analyze_image(tmp_path / "lost.png").errors[0]
    with pytest.raises(EvenhandError, match="bytes or as a path"):
        engine.analyze_image(None)


def test_a_text_that_comes_with_a_picture_keeps_its_offsets_and_has_no_boxes(reading):
    (result,) = reading(ADVERT).run("bias", [Document("We hire a handyman.", image=blank())])
    own, pictured = finding_on(result, "handyman"), finding_on(result, "salesman")
    assert (own.evidence_source, own.boxes, pictured.evidence_source) == ("text", (), "ocr_text")
    assert pictured.boxes == finding_on(reading(ADVERT).analyze_image(blank()), "salesman").boxes


def test_texts_and_pictures_come_back_in_order_and_a_bad_one_fails_alone(reading):
    documents = [Document("A chairman.", id=0), Document(image=b"?", id=1), Document(image=blank(), id=2), "Hello."]
    results = list(reading(ADVERT).run("bias", documents))
    assert [(r.id, r.status, r.image_width) for r in results] == [
        (0, "success", None),
        (1, "failed", None),
        (2, "success", 400),
        (None, "success", None),
    ]


def test_events_trace_both_tools_and_hold_none_of_the_words(with_ocr):
    events = []
    with_ocr({"ocr": FakeOcr(ADVERT), "caption": FakeCaptioner()}).analyze_image(blank(), on_event=events.append)
    assert events[0].context["input_type"] == "image"
    assert {"ocr.read", "caption.describe"} <= {event.context.get("tool_name") for event in events}
    assert "salesman" not in str(events[:-1])
