import pytest
from hypothesis import given

from evenhand.core.text import fold, fold_for_model
from tests.strategies import texts


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("L’ÉTÉ", "l'ete"),
        ("e\u0301te\u0301", "ete"),
        ("sa\u200bles\u00adman", "salesman"),
        ("Œuvre ﬁne", "oeuvre fine"),
        ("\uff49diot", "idiot"),
        ("idi\u043et", "idiot"),
    ],
)
def test_fold_removes_what_hides_a_word(text, folded):
    assert fold(text).text == folded


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("TU ES UN IDIOT", "tu es un idiot"),
        ("Signé Marie DURAND, pour la CAF", "Signé Marie Durand, pour la CAF"),
        ("un i d i o t fini", "un idiot fini"),
        ("il y a e\u0301te\u0301", "il y a été"),
    ],
)
def test_the_model_keeps_accents_and_ordinary_capitals(text, folded):
    assert fold_for_model(text).text == folded


def test_a_span_covers_the_whole_original_spelling():
    text = "😀 un cafe\u0301 œuf"
    folded = fold(text)
    for word, original in [("cafe", "cafe\u0301"), ("oeuf", "œuf")]:
        at = folded.text.index(word)
        assert text[slice(*folded.span(at, at + len(word)))] == original


@pytest.mark.parametrize("view", [fold, fold_for_model])
@given(text=texts)
def test_every_character_maps_back_in_order(view, text):
    folded = view(text)
    assert len(folded.text) == len(folded.starts) == len(folded.ends)
    assert list(folded.starts) == sorted(folded.starts)
    assert all(0 <= start < end <= len(text) for start, end in zip(folded.starts, folded.ends, strict=True))
