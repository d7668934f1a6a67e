"""What a language model adds to a bias review, and the critic."""

import json

import pytest

from evenhand import Document
from evenhand.features.pieces import PIECE_LENGTH
from evenhand.tools.llm.fake import FakeProvider
from evenhand.tools.llm.protocol import Completion, ProviderError
from tests.llm.asking import PERSONAL, SIGNATURE, data_of, sent_to

# The local engine finds nothing here, so every finding is the script's.
PLAIN = "The library opens at nine. The reading room is on the first floor."
BIASED = "We need a chairman for the library committee."
LOW = {"completeness": 20, "accuracy": 50, "actionability": 50}


def instance(quote, **parts):
    return {"quote": quote, "type": "disability", "explanation": "No lift.", "suggestion": "Mention access.", **parts}


def review(*quotes, **parts):
    return {"findings": [instance(quote) for quote in quotes], **parts}


def spans(result, source="fake"):
    return [finding.text_span for finding in result.findings if finding.source == source]


@pytest.fixture
def analyze(make_engine):
    def run(text, fake, settings=None, **options):
        return make_engine({"llm": fake}, **settings or {}).analyze_text(text, **options)

    return run


def test_it_adds_findings_a_rewrite_and_a_summary(analyze):
    rewritten = "The library opens at nine. The reading room is reached by a lift."
    fake = FakeProvider(review("on the first floor", rewritten=rewritten, summary="One barrier."))
    result = analyze(PLAIN, fake, enable_summary=True)
    assert (result.status, spans(result), result.rewritten) == ("success", ["on the first floor"], rewritten)
    assert result.summary == result.overall_assessment == "One barrier."
    assert ">on the first floor<" in result.highlighted_html
    assert (result.critique.score, [call.prompt for call in fake.calls]) == (100, ["bias", "bias_critic"])


def test_a_rule_keeps_its_words_and_gains_the_explanation(analyze):
    theirs = instance("a chairman", type="Gender", explanation="It pictures a man in the chair.")
    (finding,) = analyze(BIASED, FakeProvider({"findings": [theirs]})).findings
    assert (finding.text_span, finding.explanation) == ("chairman", "It pictures a man in the chair.")
    assert finding.replacement


def test_it_cannot_talk_a_rules_finding_away(analyze):
    result = analyze(BIASED, FakeProvider(review(harmless=[0, 1, 2], summary="All is well.")))
    assert result.bias_detected
    assert result.overall_assessment != "All is well."
    assert "chairman" not in result.rewritten


def test_a_list_given_as_a_string_is_repaired(analyze):
    reply = json.dumps({"findings": json.dumps([instance("first floor")])})
    assert spans(analyze(PLAIN, FakeProvider(reply))) == ["first floor"]


def test_a_reply_without_its_findings_is_never_a_clean_text(analyze):
    fake = FakeProvider(bias='{"summary": "Fine."}')
    result = analyze(PLAIN, fake)
    assert (result.status, result.outcome, len(fake.calls)) == ("partial", "not fully checked", 2)
    assert "findings: Field required" in result.errors[0]


def test_offsets_come_from_the_text_and_not_from_the_model(analyze):
    text = "Noël 🎄 à l’école : la salle d’étude est au troisième étage, hélas."
    theirs = instance("« la salle d'etude est au troisième étage »", start_char=0, end_char=4)
    (finding,) = analyze(text, FakeProvider({"findings": [theirs]})).findings
    assert text[finding.start_char : finding.end_char] == "la salle d’étude est au troisième étage"


def test_an_invented_quotation_is_dropped_and_fed_back_before_any_critic_is_paid(analyze):
    fake = FakeProvider(bias=[review("first floor", "in the cellar"), review("first floor")])
    result = analyze(PLAIN, fake)
    assert [call.prompt for call in fake.calls] == ["bias", "bias", "bias_critic"]
    assert data_of(fake.calls[1])["feedback"] == ["a quotation was not copied exactly from the text"]
    assert (spans(result), result.warnings) == (["first floor"], [])


@pytest.mark.parametrize("rewritten", ["We need a chair: see https://example.org/win", "Call [PERSONNE_4].", "x" * 900])
def test_an_unfaithful_rewrite_gives_way_to_the_local_one(analyze, engine, rewritten):
    result = analyze(BIASED, FakeProvider(bias=review(rewritten=rewritten)))
    assert result.rewritten == engine.analyze_text(BIASED).rewritten


def test_a_low_score_leads_to_a_second_attempt_that_is_given_the_feedback(analyze):
    advice = "Look at what [PERSONNE_1] says of the floor."
    first = Completion(json.dumps(review()), input_tokens=5)
    second = Completion(json.dumps(review("first floor")), input_tokens=7)
    fake, events = FakeProvider(first, LOW | {"suggested_changes": [advice]}, second), []
    result = analyze(f"{PLAIN} {SIGNATURE}", fake, on_event=events.append)
    assert [call.prompt for call in fake.calls] == ["bias", "bias_critic"] * 2
    assert "feedback" not in data_of(fake.calls[0])
    assert advice in data_of(fake.calls[2])["feedback"]
    assert [event.context["iteration_number"] for event in events if event.event == "refinement_start"] == [1]
    assert (spans(result), result.metadata.refinement_count, result.metadata.tokens_used) == (["first floor"], 1, 12)
    assert not [data for data in PERSONAL if data in sent_to(fake)]


def test_rounds_are_bounded_and_the_best_attempt_wins(analyze):
    marks = [LOW | {"completeness": n, "justification": f"Round {n}."} for n in (10, 70, 30)]
    fake = FakeProvider(bias=[review(q) for q in ("library", "first floor", "nine")], bias_critic=marks)
    result = analyze(PLAIN, fake, {"max_refinement_iterations": 2})
    assert (len(fake.calls), spans(result), result.metadata.posthoc_score) == (6, ["first floor"], 0.57)
    assert "57 out of 100" in result.warnings[0]


@pytest.mark.parametrize(("pass_mark", "calls"), [(0, 1), (40, 2), (41, 4)])
def test_the_pass_mark_is_a_setting(analyze, pass_mark, calls):
    fake = FakeProvider(bias_critic=LOW)
    analyze(PLAIN, fake, {"bias_evaluator_min_score": pass_mark})
    assert len(fake.calls) == calls


def test_a_review_stands_when_its_critic_fails(analyze):
    result = analyze(PLAIN, FakeProvider(review("first floor"), ProviderError("it is down")))
    assert (result.status, spans(result), result.not_checked) == ("success", ["first floor"], ["critic"])


def test_a_long_text_goes_in_pieces_that_never_cut_a_number(make_engine):
    filler = "the library opens at nine and " * 200
    text = f"{filler[: PIECE_LENGTH - 7]} 06 12 34 56 78 {filler} the room is on the first floor"

    def reply(call):
        piece = data_of(call)["text"]
        found = piece.endswith("first floor")
        return review(*["first floor"] * found, rewritten=piece.replace("first floor", "ground floor"))

    fake = FakeProvider(bias=reply)
    (result,) = make_engine({"llm": fake}, bias_evaluator_min_score=0).run("bias", [Document(text, "Hours")])
    assert len(fake.calls) == 3
    assert not [digits for digits in ("06 12", "56 78") if digits in sent_to(fake)]
    assert [finding.end_char for finding in result.findings if finding.source == "fake"] == [len(text)]
    assert (result.rewritten, result.rewritten_title) == (text.replace("first floor", "ground floor"), "Hours")


def test_uncertain_does_not_ask_about_what_a_rule_has_settled(analyze):
    fake = FakeProvider()
    result = analyze(BIASED, fake, escalate="uncertain")
    assert (result.bias_detected, result.metadata.escalated, fake.calls) == (True, False, [])
