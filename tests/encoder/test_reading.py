from concurrent.futures import ThreadPoolExecutor

import ctranslate2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.core.settings import Settings
from evenhand.tools.encoder import create


def pieces(text, reading):
    return [text[start:end] for start, end in reading.token_spans]


def test_a_translation_is_nearer_than_another_subject(encoder):
    english, french, other = encoder.read(
        ["The harbour needs more bicycle racks.", "Il faut plus d'arceaux à vélos sur le port.", "I burnt the toast."]
    )
    assert english.embedding.shape == (384,)
    assert english.embedding.dtype == np.float32
    assert english.embedding @ french.embedding > english.embedding @ other.embedding + 0.3


def test_spans_point_into_the_text_as_given(encoder):
    text = "  😀 Le cafe\u0301 de l\u200ba   gare"
    assert pieces(text, encoder.read([text])[0]) == ["😀", "Le", "cafe\u0301", "de", "l\u200ba", "gare"]


@pytest.mark.parametrize(
    "disguised", ["THE BUS IS LATE AGAIN", "the bus is l a t e again", "the bus is la\u200bte again"]
)
def test_disguises_do_not_change_the_reading(encoder, disguised):
    plain, other = encoder.read(["the bus is late again", disguised])
    assert other.embedding == pytest.approx(plain.embedding, abs=1e-3)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.text(st.characters(exclude_categories=()), max_size=60))
def test_any_text_gets_a_whole_reading(encoder, text):
    (reading,) = encoder.read([text])
    assert np.linalg.norm(reading.embedding) == pytest.approx(1, abs=1e-4)
    assert reading.token_spans.shape[1] == 2
    assert all(0 <= start < end <= len(text) for start, end in reading.token_spans)
    assert all(len(scores) == len(reading.token_spans) for scores in reading.token_scores.values())


def test_nothing_to_read(encoder):
    assert encoder.read([]) == []
    assert encoder.read([""])[0].token_spans.shape == (0, 2)


def test_a_long_passage_is_covered_to_its_last_word(encoder):
    text = "The council met on Monday and talked about the harbour. " * 60 + "Goodbye"
    (reading,) = encoder.read([text])
    assert "".join(pieces(text, reading)) == text.replace(" ", "")


def test_a_reading_depends_on_neither_its_batch_nor_its_thread(encoder):
    texts = [f"Item {number}: " + "more trees " * number for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda text: encoder.read([text])[0], texts))
    for single, batched in zip(alone, encoder.read(texts), strict=True):
        assert single.embedding @ batched.embedding > 0.998


def test_the_device_variable_reaches_ctranslate2(monkeypatch):
    asked = []
    monkeypatch.setenv("EVENHAND_DEVICE", "cuda")
    monkeypatch.setattr(ctranslate2, "Encoder", lambda folder, device, **_: asked.append(device))
    create(Settings(), None)
    assert asked == ["cuda"]
