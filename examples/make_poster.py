"""Draws poster.png. From the project's root: python -m examples.make_poster"""

from pathlib import Path

from PIL import ImageDraw

from benchmarks.typesetting import Page

page = Page.blank(800, 640, "#fff8e7")
ImageDraw.Draw(page.picture).rectangle((0, 0, 800, 170), "#12305c")
page.write("JOIN OUR TEAM", 40, 40, 720, size=64, font="DejaVuSans-Bold.ttf", ink="white", centred=True)
page.write(
    "Harbour Motors is looking for a young and dynamic salesman for its new showroom. "
    "You must be a native English speaker, with a full driving licence. "
    "Applicants over 45 need not apply. We offer good pay and paid training.",
    50,
    220,
    700,
    size=26,
    columns=2,
    ink="#1c2430",
)
page.write("Call Margaret Ellison on 020 7946 0321", 40, 545, 720, size=28, ink="#12305c", centred=True)
page.picture.quantize(32).save(Path(__file__).with_name("poster.png"), optimize=True)
