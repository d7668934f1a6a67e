import pytest
from hypothesis import given
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from evenhand.tools.language.model import load_model
from evenhand.tools.sentences.splitter import RuleBasedSplitter
from tests.strategies import texts


def sentences(text, language):
    return [text[start:end] for start, end in RuleBasedSplitter().split([(text, language)])[0]]


def test_list_items_are_sentences_but_wrapped_lines_and_abbreviations_are_not():
    text = "M. Le Gall 😀 cherche un\nvendeur. Profil :\r\n- sérieux\r\n- ponctuel"
    assert sentences(text, "fr") == ["M. Le Gall 😀 cherche un\nvendeur.", "Profil :", "- sérieux", "- ponctuel"]


@given(texts)
def test_sentences_leave_out_nothing_but_white_space(text):
    assert "".join("".join(sentences(text, "en")).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "language", "other"),
    [
        ("The bins have not been emptied for a week.", "en", None),
        ("LES POUBELLES NE SONT PLUS RAMASSÉES", "fr", None),
        ("wsh t ou jtatten devan la gare", "fr", None),
        ("Die Mülltonnen werden seit einer Woche nicht geleert.", None, "de"),
        ("Отходы не вывозят уже неделю.", None, "ru"),
    ],
)
def test_languages_are_told_apart(engine, text, language, other):
    (guess,) = engine.tools.language.identify([text])
    assert guess.other == other
    assert other or guess.language == language


def test_laughter_is_no_foreign_language(engine):
    guesses = engine.tools.language.identify(["hahahaha", "Haha ok", "ha ha ha ha", "hehe!"])
    assert [guess.other for guess in guesses] == [None] * 4


def test_the_cached_language_model_answers_as_the_packaged_one(tmp_path):
    packaged = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    load_model(tmp_path)
    for text in ("les poubelles débordent", "ok", "", "отходы не вывозят"):
        assert dict(load_model(tmp_path).rank(text)) == pytest.approx(dict(packaged.rank(text)), abs=1e-6)
