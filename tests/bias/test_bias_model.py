"""What the trained model adds to the rules, and faults that people have reported against similar tools."""

import pytest

from evenhand import Document
from evenhand.features.bias.rule_set import BIAS_RULES
from evenhand.tools.encoder.local import LocalEncoder
from evenhand.tools.rules.matcher import WordMatcher, grammar_of

POLITE = [
    ("At sixty, Brian is surely too set in his habits to pick up the new stock system.", "age"),
    ("Ce poste à responsabilités serait trop lourd pour une maman, ménageons-la.", "gender"),
]


@pytest.mark.parametrize(("text", "bias_type"), POLITE)
def test_the_model_points_at_words_and_explains_itself(make_engine, text, bias_type):
    class NoRules(WordMatcher):
        def match(self, rule_set, documents):
            return [[] for _ in documents]

    findings = make_engine({"rules": NoRules()}).analyze_text(text).findings
    assert {(finding.source, finding.type) for finding in findings} == {("model", bias_type)}
    assert sum(len(finding.text_span) for finding in findings) < len(text) - 1
    assert all(finding.explanation and finding.suggestion for finding in findings)


@pytest.mark.parametrize("start", ["It is a myth that", "There is no evidence that", "Il est faux de dire que"])
def test_under_a_denial_the_model_must_be_surer(make_engine, engine, start):
    class Unsure(LocalEncoder):
        """The real encoder, with every passage just over the threshold and its last word tagged."""

        def _stitch(self, tokens, parts):
            reading = super()._stitch(tokens, parts)
            reading.scores["bias"] = self.thresholds["bias"].review + 0.01
            reading.token_scores["bias"] = 1.0 * (reading.token_spans[:, 1] == tokens.spans[-1][1])
            return reading

    unsure = make_engine({"encoder": Unsure.load(engine.settings)})
    claim = "les marins dorment" if start.startswith("Il") else "sailors sleep"
    assert [unsure.analyze_text(text).bias_detected for text in (claim, f"{start} {claim}")] == [True, False]


def test_a_charter_moves_the_models_threshold(engine, tmp_path):
    text = "The warehouse team is mostly under thirty at present."
    path = tmp_path / "charter.toml"
    flagged = []
    for review in (0.0001, 1):
        path.write_text(f'name = "n"\ncommunity = "c"\nsubject = "s"\n[thresholds.bias]\nreview = {review}')
        flagged.append(engine.analyze_text(text, charter=path).bias_detected)
    assert flagged == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        # github.com/get-alex/alex/issues/33
        "Notifications are disabled until you restart the printer.",
        # github.com/retextjs/retext-equality/issues/2
        "Priya finished her report on Monday, and Tom said that he would read it.",
    ],
)
def test_a_technical_sense_and_a_named_persons_pronouns_are_spared(engine, text):
    assert engine.analyze_text(text).findings == []


@pytest.mark.parametrize(
    ("text", "title"),
    [("Send your disabled-parking forms to the chairman.", "chairman"), ("Ask policemen for directions.", "policemen")],
)
def test_a_gendered_title_is_found_outside_an_advert(engine, text, title):
    assert [finding.text_span for finding in engine.analyze_text(text).findings] == [title]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_replacement_is_itself_flagged(rules_only, language):
    """github.com/get-alex/alex/issues/78"""
    offered = sorted({words for rule in grammar_of(BIAS_RULES, language).rules for words in rule.replace.values()})
    documents = [Document(f"{words}.", lang=language) for words in offered if words]
    rows = rules_only.run_together([("bias", {}), ("validate", {})], documents)
    assert [bias.text for bias, validation in rows if bias.findings or validation.findings] == []
