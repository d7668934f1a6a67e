"""Numbering, restoring, and what the result says."""

import asyncio
import json

from hypothesis import example, given, settings
from hypothesis import strategies as st

from evenhand import Document

PIECES = st.sampled_from(
    [
        *("Mme Marie Durand", "Marie", "DURAND", "Dura\u200bnd", "M. Rene\u0301", "René", "a@example.org"),
        *("06 39 98 12 34", "0639981234", "12 rue des Lilas", "BE68 5390 0754 7034", "GH-482-KL", "zéro six"),
        *("[PERSONNE_1]", "[PERSONNE_01]", "[EMAIL_1]", "[TELEPHONE_2]", "[PERSONNE_", "1]", "[", "]", "\\1"),
        *(" ", " ", ", ", ". ", "\n", "😀", "1\ufe0f\u20e3"),
    ]
)
TEXTS = st.lists(PIECES | st.text(max_size=4), max_size=14).map("".join)


@settings(max_examples=150)
@given(title=TEXTS, text=TEXTS)
@example(title="[PERSONNE_1]", text="Mme Marie Durand, dite Marie, n'est pas [PERSONNE_02].")
def test_the_mapping_alone_restores_any_input(engine, title, text):
    result = engine.anonymize(f"{text}.", title=title)
    for masked, original in ((result.anonymized_title, result.title), (result.anonymized_text, result.text)):
        assert result.restore(masked) == original
        for placeholder, value in result.entity_mapping.items():
            masked = masked.replace(placeholder, value)
        assert masked == original


def test_one_person_keeps_one_number_across_title_and_text(rules_only):
    result = rules_only.anonymize(
        "Mme Anaïs Kervella a écrit à M. Tugdual Morvan, mais Morvan ignore Anaïs Kervella. Anais attend.",
        title="La lettre de KERVELLA",
    )
    assert result.anonymized_title == "La lettre de [PERSONNE_1]"
    assert result.anonymized_text == (
        "Mme [PERSONNE_01] a écrit à M. [PERSONNE_2], mais [PERSONNE_02] ignore [PERSONNE_01]. [PERSONNE_001] attend."
    )
    assert [entity.original for entity in result.entities] == [finding.text_span for finding in result.findings]
    assert len(result.entities) == 6


def test_relatives_are_different_people(rules_only):
    assert rules_only.anonymize("M. Morvan et Mme Morvan").anonymized_text == "M. [PERSONNE_1] et Mme [PERSONNE_2]"
    result = rules_only.anonymize("Mme Anaïs Morvan, M. Tugdual Morvan, puis Mme Morvan")
    assert result.anonymized_text == "Mme [PERSONNE_1], M. [PERSONNE_2], puis Mme [PERSONNE_01]"


def test_each_address_of_a_list_gets_its_own_placeholder(rules_only):
    result = rules_only.anonymize("To x@example.org y@example.org x@example.org now")
    assert result.anonymized_text == "To [EMAIL_1] [EMAIL_2] [EMAIL_1] now"


def test_documents_of_one_call_share_no_placeholder(engine):
    first, second = engine.tools.masking.mask([["x@example.org"], ["x@example.org", "Not [EMAIL_1]."]])
    assert (first.texts, second.texts) == (["[EMAIL_2]"], ["[EMAIL_3]", "Not [EMAIL_1]."])
    assert first.restore("[EMAIL_2] [EMAIL_3]") == "x@example.org [EMAIL_3]"


def test_without_the_model_the_result_is_partial_and_says_so(rules_only):
    result = rules_only.anonymize("Please ask Harriet Oyelaran on 07700 900123.")
    assert (result.status, result.not_checked) == ("partial", ["names", "addresses"])
    assert "[TELEPHONE_1]" in result.anonymized_text
    assert "did not check names" in result.reasoning
    assert rules_only.tools.masking.mask([["Hello"]])[0].names_unchecked


def test_places_come_back_as_keywords_but_homes_do_not(rules_only):
    result = rules_only.anonymize("J'habite 3 rue des Lilas. La rue Victor-Hugo mène à l'école Jules Ferry.")
    assert result.keywords_extracted == ["rue Victor-Hugo", "école Jules Ferry"]


def test_a_charter_can_allow_a_name(rules_only):
    charter = rules_only.charter.model_copy(update={"allowed_terms": ["Tugdual Morvan"]})
    result = rules_only.anonymize("M. Tugdual Morvan et Mme Anaïs Morvan", charter=charter)
    assert result.anonymized_text == "M. Tugdual Morvan et Mme [PERSONNE_1]"


def test_validating_and_masking_encode_each_passage_once(engine, make_engine):
    class Counting:
        version, thresholds, passages = engine.tools.encoder.version, engine.tools.encoder.thresholds, ()

        def read(self, passages):
            self.passages += tuple(passages)
            return engine.tools.encoder.read(passages)

    encoder, text = Counting(), "Il faudrait des bancs devant la poste."
    list(make_engine({"encoder": encoder}).run_together([("validate", {}), ("anonymize", {})], [Document(text)]))
    assert encoder.passages.count(text) == 1


def test_the_async_form_and_the_command_agree(engine, cli):
    text = "Écrivez à x@example.org."
    done = cli("anonymize", "--text", text, "--format", "jsonl")
    assert done.returncode == 0
    assert json.loads(done.stdout)["anonymized_text"] == "Écrivez à [EMAIL_1]."
    assert asyncio.run(engine.anonymize_async(text)).anonymized_text == "Écrivez à [EMAIL_1]."
