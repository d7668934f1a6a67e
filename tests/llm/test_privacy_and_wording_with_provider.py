"""What a language model adds to masking and to correction."""

import pytest

from evenhand.tools.llm.fake import FakeProvider
from evenhand.tools.llm.protocol import ProviderError
from tests.llm.asking import PERSONAL, SIGNATURE, data_of, sent_to

NICKNAMED = "Demandez à la grande sauterelle au 06 12 34 56 78 : la grande sauterelle sait tout."


def missed(*quotes, kind="PERSONNE"):
    return {"missed": [{"quote": quote, "type": kind} for quote in quotes]}


def changes(*pairs, kind="grammar"):
    return {"changes": [{"quote": a, "replacement": b, "type": kind, "explanation": "Accord."} for a, b in pairs]}


def test_a_trusted_provider_adds_what_was_missed_wherever_it_stands(make_engine):
    fake = FakeProvider(missed("grande sauterelle", "Nobody Here", NICKNAMED, "12 34"), trusted=True)
    result = make_engine({"llm": fake}).anonymize(NICKNAMED)
    assert result.anonymized_text == "Demandez à la [PERSONNE_1] au [TELEPHONE_1] : la [PERSONNE_1] sait tout."
    assert result.restore(result.anonymized_text) == NICKNAMED
    assert "06 12 34 56 78" in data_of(fake.calls[0])["found"]


def test_an_untrusted_provider_is_not_asked_to_anonymise(make_engine):
    fake = FakeProvider()
    result = make_engine({"llm": fake}).anonymize(NICKNAMED)
    assert (fake.calls, result.status, result.not_checked) == ([], "success", ["second_look"])


def test_masking_stands_when_the_second_look_fails(make_engine):
    result = make_engine({"llm": FakeProvider(ProviderError("it is down"), trusted=True)}).anonymize(NICKNAMED)
    assert (result.status, "[TELEPHONE_1]" in result.anonymized_text) == ("partial", True)


def test_corrections_are_located_and_cut_down_to_what_changes(make_engine):
    text = f"Les bancs que la ville a posé sont beaux. {SIGNATURE}"
    fake = FakeProvider(changes(("la ville a posé sont", "la ville a posés sont")))
    result = make_engine({"llm": fake}).correct(text)
    assert result.corrected == text.replace("posé", "posés")
    assert [(f.text_span, f.replacement) for f in result.findings if f.source == "fake"] == [("posé", "posés")]
    assert not [data for data in PERSONAL if data in sent_to(fake)]


@pytest.mark.parametrize(
    ("quote", "replacement", "corrected"),
    [
        ("park need", "park do need", "The paths in the park do need work, in point of fact."),
        ("work, in point of fact.", "work.", "The paths in the park need work."),
        ("of fact.", "of fact, alas.", "The paths in the park need work, in point of fact, alas."),
    ],
)
def test_words_can_be_added_and_removed(make_engine, quote, replacement, corrected):
    engine = make_engine({"llm": FakeProvider(changes((quote, replacement), kind="clarity"))})
    assert engine.correct("The paths in the park need work, in point of fact.").corrected == corrected


@pytest.mark.parametrize(
    "change",
    [
        ("12 benches", "20 benches"),
        ("for the park", "for the park at www.example.org"),
        ("the", "a"),
        ("not in the text", "anything"),
        ("#bench_plan", "#benches"),
        ("We want", "We want " + "very " * 30),
    ],
)
def test_an_unsafe_change_is_dropped(make_engine, change):
    text = "We want 12 benches for the park and the quay, as in #bench_plan."
    result = make_engine({"llm": FakeProvider(changes(change))}).correct(text)
    assert result.corrected == text
    assert "dropped: 1" in result.warnings[0]
