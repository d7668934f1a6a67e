"""Marked pictures, masked pictures and reports."""

import json
import re

import pytest
from lxml import html
from PIL import ImageColor

from evenhand import Document, EvenhandError
from evenhand.core.source import Source
from evenhand.render.colours import colour_of
from evenhand.render.pictures import from_data_url
from evenhand.render.review import Review
from evenhand.render.writing import write_reviews
from tests.images.pages import ADVERT, blank, finding_on, is_black, note, opened, with_metadata

TEXT = "We need a <b>keen</b> salesman now.\nCall 06 39 98 12 34 about it."


def reviews(engine, *features, document=None):
    document = document or Document(image=blank(900, 300))
    (results,) = engine.run_together([(feature, {}) for feature in features], [document])
    return [Review(Source(document), dict(zip(features, results, strict=True)))]


def test_a_marked_picture_has_each_box_in_its_types_colour(reading, tmp_path):
    done = reviews(reading(TEXT), "bias")
    write_reviews("bias", done, tmp_path / "marked.png")
    picture, (box,) = opened((tmp_path / "marked.png").read_bytes()), finding_on(done[0].result, "salesman").boxes
    assert picture.getpixel((box.x + box.width // 2, box.y + box.height - 8)) == ImageColor.getrgb(colour_of("gender"))
    assert (picture.size, picture.getpixel((450, 290))) == ((900, 300), (255, 255, 255))


def test_a_report_shows_the_picture_with_its_boxes_and_their_explanations(reading, tmp_path):
    done = reviews(reading(TEXT), "bias")
    write_reviews("bias", done, tmp_path / "report.html")
    (figure,) = html.parse(tmp_path / "report.html").iter("figure")
    finding = finding_on(done[0].result, "salesman")
    assert figure.find(".//image").get("href") == done[0].result.image_base64
    assert " ".join(f"{x},{y}" for x, y in finding.boxes[0].corners) in figure.xpath(".//polygon/@points")
    assert finding.explanation in figure.find("figcaption").text_content()
    assert figure.find(".//b") is None


@pytest.mark.parametrize("suffix", ["html", "json", "png", "jpg"])
@pytest.mark.parametrize("features", [("anonymize",), ("bias", "anonymize")])
def test_with_masking_every_picture_that_is_written_is_masked(reading, tmp_path, features, suffix):
    done, path = reviews(reading(TEXT), *features), tmp_path / f"out.{suffix}"
    write_reviews(features[0], done, path)
    if suffix in ("png", "jpg"):
        pictures = [opened(path.read_bytes())]
    else:
        pictures = [*map(from_data_url, re.findall(r"data:image/[^\"']+", path.read_text()))]
    (number,) = finding_on(done[0].results["anonymize"], "06 39").boxes
    assert pictures
    assert all(is_black(picture, number) for picture in pictures)


def test_a_picture_is_not_written_when_it_would_mislead(reading, tmp_path):
    engine = reading(TEXT)
    half_masked = reviews(engine, "anonymize")
    half_masked[0].result.degrade("names were not looked for")
    for done, cause in [
        (half_masked, "not be fully checked"),
        (reviews(engine, "bias") * 2, "one at a time"),
        (reviews(engine, "bias", document=Document(ADVERT)), "only a picture"),
    ]:
        with pytest.raises(EvenhandError, match=cause):
            write_reviews("bias", done, tmp_path / "out.png")
    assert list(tmp_path.iterdir()) == []


def test_the_command_masks_a_photograph_and_drops_its_metadata(cli, seeing, tmp_path):
    page = note("Please call Margaret Ellison on 020 7946 0321", width=760)
    (tmp_path / "photo.jpg").write_bytes(with_metadata(page.turned(90).picture, orientation=6))
    assert cli("anonymize", "photo.jpg", "--output", "safe.png").returncode == 0
    safe = (tmp_path / "safe.png").read_bytes()
    assert (opened(safe).size, opened(safe).info) == (page.picture.size, {})
    assert seeing.analyze_image(safe).ocr_text.split() == ["Please", "call", "on"]


def test_the_command_reads_a_poster_and_a_scanned_pdf(cli, tmp_path):
    note().picture.save(tmp_path / "poster.jpg")
    note("Opening hours").picture.save(tmp_path / "scan.pdf", save_all=True, append_images=[note().picture])
    done = cli("bias", "poster.jpg", "scan.pdf", "--format", "jsonl")
    poster, scan = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, poster["text"], scan["text"]) == (1, ADVERT, f"Opening hours\n{ADVERT}")
    assert poster["findings"][0]["boxes"]
    assert "salesman" in scan["findings"][0]["text_span"]
