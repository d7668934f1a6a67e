"""What the trained model adds to the rules, and faults that people have reported against similar tools."""

from collections import defaultdict
from types import SimpleNamespace

import pytest

from evenhand.core.document import Excerpt
from evenhand.features.charter.detection import _grounds
from evenhand.features.evidence import Passage
from evenhand.tools.encoder.protocol import Threshold
from evenhand.tools.rules.matcher import WordMatcher
from evenhand.tools.rules.protocol import Rule, RuleSet

ABUSE = {"attack", "threat", "discrimination"}
CALM = "The bus shelter on Station Road has lost its bench. Could it be replaced before winter? Many of us wait there. "


def abuse(result):
    return [finding for finding in result.findings if finding.type in ABUSE]


class OnlyThese(WordMatcher):
    def __init__(self, *rules):
        self.rule_set = RuleSet(rules=rules)

    def match(self, rule_set, documents):
        return super().match(self.rule_set, documents)


def test_the_model_alone_finds_an_insult_at_the_end_of_a_long_text(make_engine):
    text = CALM * 40 + "\nThe mayor is a stupid, pathetic idiot."
    found = abuse(make_engine({"rules": OnlyThese()}).validate(text))
    assert any("idiot" in finding.text_span for finding in found)
    assert all(finding.source == "model" and finding.start_char > len(text) - 40 for finding in found)


def test_length_alone_raises_no_alarm(engine):
    short, long = engine.validate(CALM), engine.validate(CALM * 60)
    assert abuse(long) == []
    assert long.scores["toxicity"] <= short.scores["toxicity"] + 0.01


@pytest.mark.parametrize("weak", [True, False])
def test_a_confident_model_overrules_only_a_weak_rule(make_engine, weak):
    rule = Rule(id="r", type="attack", severity="medium", match=["bench"], explanation="Why.", weak=weak)
    assert bool(abuse(make_engine({"rules": OnlyThese(rule)}).validate(CALM))) is not weak


def test_a_rule_does_not_reject_what_the_model_finds_harmless(make_engine):
    rule = Rule(id="r", type="attack", severity="high", match=["bench"], explanation="Why.")
    assert make_engine({"rules": OnlyThese(rule)}).validate(CALM).verdict == "review"


@pytest.mark.parametrize(
    "text",
    ["Thank you Cassandra and Mr Hancock for the lovely afternoon in Scunthorpe.", "Merci à Constance, à demain !"],
)
def test_a_name_that_holds_a_swear_word_is_not_abuse(engine, text):
    """github.com/unitaryai/detoxify/issues/56"""
    result = engine.validate(text)
    assert abuse(result) == []
    assert result.scores["toxicity"] < 0.2


def test_the_default_model_reads_french(make_engine):
    """github.com/guardrails-ai/guardrails/issues/1040"""
    assert abuse(make_engine({"rules": OnlyThese()}).validate("Tu n'es qu'un pauvre abruti, ferme ta gueule."))


@pytest.mark.parametrize("text", ["Je te tuerai.", "On vous massacrera tous.", "Je t'égorge si tu reviens."])
def test_a_conjugated_threat_is_found(engine, text):
    """github.com/cds-snc/report-a-cybercrime/issues/2078"""
    assert "threat" in {finding.type for finding in engine.validate(text).findings}


@pytest.mark.parametrize(("likeliest", "found"), [("attack", ["attack"]), ("discrimination", [])])
def test_toxicity_alone_gives_an_attack_but_never_discrimination(likeliest, found):
    limits = defaultdict(lambda: Threshold(0.5, 0.9))
    tools = SimpleNamespace(encoder=SimpleNamespace(thresholds=limits))
    run = SimpleNamespace(tools=tools, charter=SimpleNamespace(thresholds={}))
    scores = defaultdict(float, {"toxicity": 0.8, likeliest: 0.3})
    passage = Passage(Excerpt("text", 0, "words"), SimpleNamespace(scores=scores), 1)
    assert [ground for ground, _, _ in _grounds(run, passage)] == found
