"""From lines to one text. Pages are drawn in characters: two spaces or more part the lines of a row."""

import cmath
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.core.picture import Line, Word, rectangle
from evenhand.tools.ocr.transcript import transcribe

SIZE = 4000, 4000


def line(text, left, top, scale=1, confidence=1.0):
    def corners(word):
        return rectangle(left + 10 * scale * word.start(), top, left + 10 * scale * word.end(), top + 20 * scale)

    return Line([Word(word[0], corners(word)) for word in re.finditer(r"\S+", text)], confidence)


def lines_of(*rows):
    pieces = ((row, piece) for row, text in enumerate(rows) for piece in re.finditer(r"\S+(?: \S+)*", text))
    return [line(piece[0], 10 * piece.start(), 24 * row) for row, piece in pieces]


def read(lines):
    return transcribe(lines, SIZE, 0.8, {"salesman", "expérimenté"}.__contains__)


COLUMNS = [
    "A headline that runs over both columns.",
    "We look for a young     to start in",
    "and keen person         the spring.",
    "",
    "Apply today",
]


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (
            COLUMNS,
            "A headline that runs over both columns.\n\n"
            "We look for a young and keen person to start in the spring.\n\nApply today",
        ),
        (
            ["one two       five six    nine ten", "three four    seven       and on"],
            "one two three four five six seven nine ten and on",
        ),
        (
            [
                "We sell fresh     at the",
                "bread daily       mill.",
                "",
                "Come and see     for a",
                "the oven          treat.",
            ],
            "We sell fresh bread daily at the mill.\n\nCome and see the oven for a treat.",
        ),
        (
            [
                "We sell fresh     of the",
                "bread daily.      mill.",
                "",
                "Come and see      It is",
                "the old oven      free.",
            ],
            "We sell fresh bread daily.\n\nCome and see the old oven of the mill.\n\nIt is free.",
        ),
        (["We want a native", "English speaker"], "We want a native English speaker"),
        (["NO", "WOMEN WANTED HERE"], "NO WOMEN WANTED HERE"),
        (["Benefits", "Free meals every single day"], "Benefits\nFree meals every single day"),
        (["- good pay", "- short days"], "- good pay\n- short days"),
        (["Please write to Mr.", "Smith by Friday"], "Please write to Mr. Smith by Friday"),
        (["a keen sales-", "man is wanted"], "a keen salesman is wanted"),
        (["UN CHEF EXPÉRI-", "MENTÉ"], "UN CHEF EXPÉRIMENTÉ"),
        (["must be able-", "bodied and fit"], "must be able-bodied and fit"),
        (["call 06-39-98-", "12-34 today"], "call 06-39-98-12-34 today"),
        (["Age:      Under 30.", "Sex:      Male only."], "Age: Under 30.\nSex: Male only."),
        (["•    Good pay.", "•    Short days."], "• Good pay.\n• Short days."),
    ],
)
def test_lines_are_ordered_and_joined(rows, text):
    assert read(lines_of(*rows)).text == text


def test_a_headline_is_not_joined_to_the_smaller_text_under_it():
    assert (
        read([line("Big News", 0, 0, scale=3), line("Small print here", 0, 64)]).text == "Big News\n\nSmall print here"
    )


def test_a_line_that_was_read_across_a_gutter_is_parted():
    lines = [line("we look for a      to start in", 0, 0), line("keen person        the spring", 0, 24)]
    assert read(lines).text == "we look for a keen person to start in the spring"


def test_a_word_that_was_broken_has_a_box_on_each_line():
    transcript = read(lines_of("a keen sales-", "man is wanted"))
    assert [(box.x, box.y, box.width) for box in transcript.boxes(7, 15)] == [(70, 0, 60), (0, 24, 30)]


def test_guesses_are_left_out_and_doubts_are_kept():
    lines = [line("Sure.", 0, 0), line("Fairly sure.", 0, 24, confidence=0.7), line("xq#z", 0, 48, confidence=0.2)]
    transcript = read(lines)
    assert transcript.text == "Sure.\nFairly sure."
    assert [doubt.text for doubt in transcript.doubtful] == ["Fairly sure.", "xq#z"]


def turned(given, angle):
    def moved(corner):
        point = complex(*corner) * cmath.rect(1, angle) + 2000 + 2000j
        return point.real, point.imag

    return Line([Word(word.text, tuple(map(moved, word.corners))) for word in given.words])


@given(st.floats(-4, 4), st.permutations(lines_of(*COLUMNS)))
def test_neither_slant_nor_the_engines_order_changes_the_text(angle, lines):
    assert read([turned(each, angle) for each in lines]).text == read(lines_of(*COLUMNS)).text


@given(st.lists(st.tuples(st.integers(0, 600), st.integers(0, 200), st.integers(1, 3), st.floats(-2, 2)), max_size=25))
def test_every_word_of_any_layout_is_kept_once_at_its_offsets(places):
    lines = [turned(line(f"w{n} x{n}", x, y, scale), angle) for n, (x, y, scale, angle) in enumerate(places)]
    transcript = read(lines)
    found = {transcript.text[word.start : word.end]: word.corners for word in transcript.words}
    assert found == {word.text: word.corners for each in lines for word in each.words}
    assert len(transcript.text.split()) == 2 * len(lines)
