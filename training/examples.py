"""Reads the project's own examples: `LABELS | text with [[offending words]]`, one a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from training import cues
from training.labels import ABUSE, BIAS_TYPES, SENTENCE_LABELS
from training.rows import Row, Span

FOLDER = Path(__file__).parent / "data"
DEV_LIST = "dev_topics.list"

_GIVEN = {*BIAS_TYPES, *ABUSE, "spam", "profanity"}
_MARK = re.compile(rf"\[\[(?:({'|'.join(sorted(_GIVEN))}):)?(.+?)\]\]")


def load_examples(folder: Path = FOLDER) -> Iterator[tuple[str, Row]]:
    """Each example with its split. The files that the dev list names are held out whole."""
    held_out = (folder / DEV_LIST).read_text(encoding="utf-8").split()
    for path in sorted(folder.glob("*/*.txt")):
        topic = path.relative_to(folder).as_posix()
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.strip() and not line.startswith("#"):
                try:
                    yield "dev" if topic in held_out else "train", parse(line, topic, number)
                except ValueError as error:
                    raise ValueError(f"{path}, line {number}: {error}") from error


def parse(line: str, topic: str, number: int) -> Row:
    """One line of the file `topic`, which is named `<lang>/<family>_<subject>.txt`."""
    lang, _, name = topic.partition("/")
    family = name.partition("_")[0]
    head, bar, marked = line.partition("|")
    given = {label.strip() for label in head.split(",") if "@" not in label} - {"ok"}
    if not bar or not given <= _GIVEN:
        raise ValueError(f"expected known labels, then a bar, not {head[:40]!r}")
    text, marks = _unmark(marked.strip())
    if bool(marks) != bool(given - {"profanity"}):
        raise ValueError("harmful lines, and no others, mark their offending words")
    types = given & set(BIAS_TYPES)
    abusive, biased = bool(given & set(ABUSE)), bool(types) or "discrimination" in given
    labels = {label: float(label in given) for label in SENTENCE_LABELS}
    labels |= {"bias": float(biased), "toxicity": float(abusive)}
    labels["profanity"] = float("profanity" in given or cues.swears(text))

    def spans(present: bool, *kinds: str) -> list[Span]:
        return [span for kind, span in marks if present and kind in ("", *kinds)]

    tags = {
        "abuse": spans(abusive, *ABUSE, *BIAS_TYPES),
        "bias": spans(biased, "discrimination", *BIAS_TYPES),
        "spam": spans("spam" in given, "spam"),
    }
    unsure: dict[str, list[Span]] = {}
    if biased and not abusive:
        # Polite bias was not judged against a forum's charter.
        del labels["discrimination"], labels["toxicity"]
        unsure["abuse"] = tags["bias"]
    if family == "bias" and "spam" not in given:
        # Adverts and marketing copy would be spam on a forum.
        del labels["spam"], tags["spam"]
    typed = [
        (kind if kind in BIAS_TYPES else next(iter(types)), span)
        for kind, span in marks
        if kind in BIAS_TYPES or (len(types) == 1 and span in tags["bias"])
    ]
    if typed:
        # A token's type is asked only once the token is known to be biased.
        for bias_type in BIAS_TYPES:
            tags[f"type:{bias_type}"] = [span for kind, span in typed if kind == bias_type]
            unsure[f"type:{bias_type}"] = _outside([span for _, span in typed], len(text))
    return Row(text, lang, f"own_{family}", f"{topic}:{number}", labels, tags, unsure)


def _unmark(marked: str) -> tuple[str, list[tuple[str, Span]]]:
    text, marks, at = "", [], 0
    for mark in _MARK.finditer(marked):
        text += marked[at : mark.start()]
        marks.append((mark[1] or "", (len(text), len(text) + len(mark[2]))))
        text, at = text + mark[2], mark.end()
    text += marked[at:]
    if "[[" in text or "]]" in text:
        raise ValueError("unbalanced brackets")
    return text, marks


def _outside(spans: list[Span], size: int) -> list[Span]:
    edges = [0, *(edge for span in spans for edge in span), size]
    return [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
