"""The two real engines."""

import os
import subprocess
import sys
from importlib.metadata import requires

import pytest

from benchmarks.typesetting import Page
from evenhand import Document
from tests.images.pages import ADVERT, blank, boxed_words, finding_on, note

BODY = "Our garage by the harbour is hiring. Applicants over 45 need not apply for this post at the front desk."


@pytest.fixture(scope="module", params=["rapidocr", "tesseract"])
def either(request, seeing, make_engine):
    return seeing if request.param == "rapidocr" else make_engine(ocr_tool="tesseract", caption_model="none")


def two_columns():
    page = Page.blank(760, 420)
    at = page.write("WORK WITH US", 30, 20, 700, size=56, centred=True)
    at = page.write(BODY, 30, at + 20, 700, size=26, columns=2)
    page.write("Ask at the gate", 30, at + 50, 700, size=22)
    return page


@pytest.mark.parametrize("font", ["DejaVuSans.ttf", "LiberationSerif-Regular.ttf"])
def test_small_letters_in_a_jpeg_keep_their_spaces(either, font):
    text = "We want a strong foreman for the old town yard"
    result = either.analyze_image(note(text, 380, 56, size=12, font=font).saved("JPEG", quality=70))
    assert result.ocr_text == text
    assert finding_on(result, "foreman").type == "gender"


def test_small_french_keeps_its_accents_and_spaces_and_gives_up_its_personal_data(either):
    text = "Fête à l'église samedi, appelez Amélie Lefèvre au 02 61 91 33 48"
    (result,) = either.run("anonymize", [Document(image=note(text, 640, 60, size=16).saved("JPEG", quality=80))])
    assert result.anonymized_text.replace("’", "'") == "Fête à l'église samedi, appelez [PERSONNE_1] au [TELEPHONE_1]"


def test_columns_are_read_in_turn_and_a_phrase_is_found_across_them(either):
    page = two_columns().turned(1.5)
    result = either.analyze_image(page.saved("JPEG"))
    assert result.ocr_text.split() == f"WORK WITH US {BODY} Ask at the gate".split()
    finding = finding_on(result, "over 45 need not apply")
    assert len(finding.boxes) > 1
    assert boxed_words(page, finding).strip(".") == finding.text_span.strip(".")


@pytest.mark.parametrize("degrees", [90, 180, 270, -20])
def test_a_page_that_was_scanned_the_wrong_way_up_is_read(seeing, degrees):
    page = Page.blank(420, 300)
    page.write(ADVERT, 60, 110, 320, size=26)
    page = page.turned(degrees)
    result = seeing.analyze_image(page.saved())
    assert result.ocr_text == ADVERT
    assert "salesman" in boxed_words(page, finding_on(result, "salesman"))


def test_a_long_screenshot_loses_and_repeats_no_line(seeing):
    page = Page.blank(560, 4800)
    tops = [30, 1550, 1590, 1630, 1790, 3185, 4750]
    for top in tops:
        page.write(f"Message {top}.", 20, top, 500, size=16)
    assert seeing.analyze_image(page.saved()).ocr_text.split() == [word for word, _ in page.words]


def test_boxes_are_in_the_pixels_of_a_large_picture(seeing):
    page = note(width=4800, height=340, size=220)
    assert "salesman" in boxed_words(page, finding_on(seeing.analyze_image(page.saved("JPEG")), "salesman"))


def test_words_too_coarse_to_read_well_give_a_warning(seeing):
    page = note("Quixotic vexing jukebox zigzags, 81936 Wqrthwaite", width=800)
    assert not seeing.analyze_image(page.saved()).warnings
    result = seeing.analyze_image(Page(page.picture.reduce(4)).saved("JPEG", quality=20))
    assert "unclear_text" in result.not_checked
    assert any("low confidence" in warning for warning in result.warnings)


@pytest.mark.parametrize("size", [(300, 200), (1, 1), (3000, 2), (2, 3000)])
def test_a_picture_with_no_words_is_not_called_free_of_bias(either, size):
    result = either.analyze_image(blank(*size, "teal"))
    assert (result.status, result.ocr_text, result.bias_detected, result.risk_level) == ("success", "", None, None)
    assert result.warnings == [result.summary] == ["No text was found in the picture."]


@pytest.mark.parametrize("name", ["auto", "paddleocr"])
def test_fairsenses_names_select_rapidocr(make_engine, monkeypatch, name):
    monkeypatch.setenv("FAIRSENSE_OCR_TOOL", name)
    assert type(make_engine().tools.ocr).__name__ == "RapidOcr"


def test_a_missing_tesseract_or_language_says_what_to_install(make_engine, monkeypatch, tmp_path):
    result = make_engine(ocr_tool="tesseract", ocr_language="eng+xyz").analyze_image(blank())
    assert "tesseract-ocr-xyz" in result.errors[0]
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "not installed" in make_engine(ocr_tool="tesseract").analyze_image(blank()).errors[0]


_WATCHED = """
import sys
from pathlib import Path
from PIL import Image

sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and print("network"))
from evenhand.tools.ocr.rapid import RapidOcr

print(RapidOcr().read(Image.open(sys.argv[1]))[0].text)
maps = Path("/proc/self/maps")
loaded = {line.split()[-1] for line in maps.read_text().splitlines()} if maps.exists() else ()
display = ("libGL", "libX11", "libxcb", "libglib", "libgthread", "libQt")
print([path for path in loaded if "site-packages" not in path and Path(path).name.startswith(display)])
print("torch" in sys.modules)
"""


def test_rapidocr_needs_no_network_display_or_torch(tmp_path):
    note().picture.save(tmp_path / "note.png")
    command = [sys.executable, "-c", _WATCHED, tmp_path / "note.png"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"DISPLAY": ""}, check=True)
    assert (done.stdout.splitlines(), done.stderr) == ([ADVERT, "[]", "False"], "")
    assert [name for name in requires("rapidocr") if "opencv" in name and "headless" not in name] == []
