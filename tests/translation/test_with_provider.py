"""Translation by a language model."""

import json

import pytest

from evenhand.tools.llm.fake import FakeProvider
from evenhand.tools.llm.protocol import ProviderError
from tests.translation.scripted import Scripted

FRENCH = "Il faudrait 12 bancs de plus sur la place du marché."
ENGLISH = "The market square needs 12 more benches."


def test_one_call_translates_title_and_text_and_personal_data_stays_home(make_engine):
    provider = FakeProvider({"title": "Benches", "text": f"{ENGLISH} Write to [EMAIL_1]."})
    result = make_engine({"llm": provider}).translate(f"{FRENCH} Écrivez à lea@exemple.fr.", title="Des bancs")
    assert (result.translated_title, result.translated) == ("Benches", f"{ENGLISH} Write to lea@exemple.fr.")
    assert result.status == "success"
    (call,) = provider.calls
    assert "lea@" not in repr(call)
    assert result.metadata.versions.prompt.startswith("translate@")


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        (FRENCH, "was not translated"),
        (ENGLISH.replace("12", "20"), "number"),
        (f"{ENGLISH} Visit https://spam.example/now", "link"),
        ("", "missing"),
        (f"{ENGLISH} {'Let me explain my choices. ' * 9}", "longer"),
    ],
)
def test_a_faulty_reply_is_asked_for_again(make_engine, bad, fault):
    provider = FakeProvider({"text": bad}, {"text": ENGLISH}, trusted=True)
    assert make_engine({"llm": provider}).translate(FRENCH).translated == ENGLISH
    assert fault in provider.calls[1].messages[-1].content


def test_the_offline_model_answers_when_the_provider_is_down(make_engine):
    tools = {"llm": FakeProvider(ProviderError("down"), trusted=True), "translator": Scripted(lambda _: [ENGLISH])}
    result = make_engine(tools).translate(FRENCH)
    assert (result.status, result.translated, result.errors) == ("partial", ENGLISH, ["fake: down"])


def test_when_both_fail_both_causes_are_given(make_engine, tmp_path):
    engine = make_engine({"llm": FakeProvider(ProviderError("down"), trusted=True)}, translation_model=str(tmp_path))
    result = engine.translate(FRENCH)
    assert (result.status, result.translated, len(result.errors)) == ("failed", None, 2)


def test_with_escalate_uncertain_the_provider_gets_only_what_the_model_cannot_do(make_engine):
    provider = FakeProvider({"text": "And a fountain too, if you please."}, trusted=True)
    engine = make_engine({"llm": provider, "translator": Scripted(lambda s: [ENGLISH] if s == FRENCH else [])})
    results = list(engine.run("translate", [FRENCH, "Et une fontaine aussi, s'il vous plaît."], escalate="uncertain"))
    assert [(result.status, result.metadata.escalated) for result in results] == [("success", False), ("success", True)]


def test_a_long_text_goes_in_pieces_and_keeps_its_paragraphs(make_engine):
    def translated(call):
        return {"text": json.loads(call.messages[-1].content)["text"].replace(FRENCH, ENGLISH)}

    provider = FakeProvider(trusted=True, translate=translated)
    result = make_engine({"llm": provider}).translate("\n\n".join([FRENCH] * 100))
    assert len(provider.calls) == 2
    assert result.translated == "\n\n".join([ENGLISH] * 100)
