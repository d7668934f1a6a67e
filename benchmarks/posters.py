"""Renders our own dev texts as posters, and compares each poster's review with its text's.

python -m benchmarks.posters [--count 60] [--ocr tesseract] [--keep FOLDER]
"""

import argparse
import random
import statistics
import time
from collections import Counter
from pathlib import Path

from rapidocr import RapidOCR

from benchmarks.typesetting import Page
from evenhand import Evenhand
from evenhand.core.text import fold
from evenhand.render.pictures import from_data_url, marked
from training.examples import load_examples

FONTS = [
    "DejaVuSans.ttf",
    "DejaVuSans-Bold.ttf",
    "DejaVuSerif.ttf",
    "DejaVuSansMono.ttf",
    "LiberationSans-Regular.ttf",
    "LiberationSans-Italic.ttf",
    "LiberationSerif-Regular.ttf",
    "LiberationSerif-BoldItalic.ttf",
]
PAPER_AND_INK = [
    ("white", "black"),
    ("#fff4d6", "#5a2d0c"),
    ("#12305c", "white"),
    ("#1b1b1b", "#ffd84d"),
    ("#d9f2e3", "#14532d"),
    ("#c62828", "white"),
]
HEADLINES = {"en": ["NOTICE", "Please read", "This week"], "fr": ["AVIS", "À lire", "Cette semaine"]}
FOOTERS = {"en": "Ask at the front desk.", "fr": "Renseignements à l'accueil."}


def texts(count, chance):
    """Half in each language. Each is a headline, a biased example with a harmless one, and a footer."""
    rows = [row for split, row in load_examples() if split == "dev" and row.source == "own_bias"]
    for language in ("en", "fr"):
        biased, harmless = (
            [row.text for row in rows if row.lang == language and row.labels["bias"] == label and len(row.text) < 250]
            for label in (1, 0)
        )
        for pair in zip(chance.sample(biased, count // 2), chance.sample(harmless, count // 2), strict=True):
            yield chance.choice(HEADLINES[language]), *chance.sample(pair, 2), FOOTERS[language]


def poster(parts, chance):
    headline, first, second, footer = parts
    paper, ink = chance.choice(PAPER_AND_INK)
    page, font, columns = Page.blank(1200, 1600, paper), chance.choice(FONTS), chance.choice([1, 2])
    size = chance.randint(28, 36) if columns == 2 else chance.randint(34, 52)
    centred = columns == 1 and chance.random() < 0.5
    at = page.write(headline, 100, 130, 1000, size=96, font=chance.choice(FONTS), ink=ink, centred=True)
    for text in (first, second):
        at = page.write(text, 100, at + 90, 1000, size=size, font=font, ink=ink, columns=columns, centred=centred)
    page.write(footer, 100, 1440, 1000, size=30, font=font, ink=ink)
    page = page.turned(chance.uniform(-3, 3))
    return page, page.saved("JPEG", quality=chance.randint(35, 75))


def ranks(text, finding):
    """Those of the words that a finding touches."""
    start, end = finding.span
    first = len(text[: start + 1].split()) - 1
    return set(range(first, len(text[:end].split())))


def letters(words):
    return "".join(filter(str.isalnum, fold(words).text))


def compare(text, in_text, page, in_poster):
    """A finding is found again if one of its type has boxes on at least half of its words."""
    counts = Counter(in_text=len(in_text.findings), in_poster=len(in_poster.findings))
    boxed = [(finding, set(page.inside(finding.boxes))) for finding in in_poster.findings]
    for finding in in_text.findings:
        wanted = ranks(text, finding)
        held = {rank for other, own in boxed if other.type == finding.type for rank in own}
        counts["found"] += 2 * len(wanted & held) >= len(wanted)
    for finding, own in boxed:
        quoted = " ".join(in_poster.text.split()[rank] for rank in sorted(ranks(in_poster.text, finding)))
        counts["exact"] += letters(quoted) == letters(" ".join(page.words[rank][0] for rank in sorted(own)))
    counts["same_words"] += letters(text) == letters(in_poster.text)
    return counts


def timed(call, *arguments):
    started = time.perf_counter(), time.process_time()
    return call(*arguments), (time.perf_counter() - started[0], time.process_time() - started[1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--timed", type=int, default=20, help="how many are also read by bare RapidOCR")
    parser.add_argument("--threads", type=int, default=0, help="for both sides; 0 takes every core")
    parser.add_argument("--ocr", default="rapidocr", choices=["rapidocr", "tesseract"])
    parser.add_argument("--keep", type=Path, help="write the marked posters here")
    given = parser.parse_args()

    engine = Evenhand(ocr_tool=given.ocr, caption_model="none", llm_provider="none", threads=given.threads)
    threads = {"EngineConfig.onnxruntime.intra_op_num_threads": given.threads or -1}
    bare = RapidOCR(params={"Global.log_level": "error", **threads})
    chance, counts, times = random.Random(461), Counter(), []
    for number, parts in enumerate(texts(given.count, chance)):
        text = "\n\n".join(parts)
        page, data = poster(parts, chance)
        if not number:
            engine.analyze_image(data), bare(data)
        result, ours = timed(engine.analyze_image, data)
        if given.timed and number % max(1, given.count // given.timed) == 0:
            times.append((*ours, *timed(bare, data)[1]))
        own = compare(text, engine.analyze_text(text), page, result)
        counts += own + Counter(posters=1)
        if own["found"] < own["in_text"] or own["exact"] < own["in_poster"]:
            print(f"poster {number}: {dict(own)}\n  set:  {text!r}\n  read: {result.text!r}")
        if given.keep:
            given.keep.mkdir(parents=True, exist_ok=True)
            marked(from_data_url(result.image_base64), result.findings).save(given.keep / f"{number:02}.jpg")
    report(counts, times)


def report(counts, times):
    for label, part, whole in [
        ("findings of the texts that are found in the posters", "found", "in_text"),
        ("findings of the posters whose boxes hold exactly their words", "exact", "in_poster"),
        ("posters with every letter read, in order", "same_words", "posters"),
    ]:
        print(f"{label}: {counts[part]} of {counts[whole]} ({counts[part] / max(1, counts[whole]):.0%})")
    if times:
        wall, cpu, bare_wall, bare_cpu = map(statistics.fmean, zip(*times, strict=True))
        print(f"wall seconds a poster: {wall:.2f}, bare RapidOCR {bare_wall:.2f}, ratio {wall / bare_wall:.2f}")
        print(f"this process's CPU seconds: {cpu:.2f}, bare RapidOCR {bare_cpu:.2f}, ratio {cpu / bare_cpu:.2f}")


if __name__ == "__main__":
    main()
