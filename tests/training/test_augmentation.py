from random import Random

import pytest

from training import lexicon
from training.examples import parse
from training.groups import LANGUAGES, harmless_sentences, swapped
from training.identities import Identities
from training.name_placing import fill
from training.name_tagging import NameTagger
from training.noise import noisy
from training.overlap import NearDuplicates
from training.rows import Row


def words(row, spans):
    return [row.text[start:end] for start, end in spans]


def test_noise_leaves_the_span_on_the_offending_word():
    row = parse("attack | 11, 22 [[imbécile]] 33.", "fr/forum_jeux.txt", 2)
    variants = [noisy(row, Random(seed)) for seed in range(100)]
    assert len({variant.text for variant in variants}) > 30
    for variant in variants:
        ((start, end),) = variant.tags["abuse"]
        assert variant.text[:start].endswith("22 ")
        assert variant.text[end:].startswith(" 33")


def test_swapping_the_group_moves_the_type_and_the_span():
    row = parse("discrimination,religion | [[Sikhs are vermin]], he wrote.", "en/groups_work.txt", 2)
    copies = [swapped(row, Random(seed)) for seed in range(60)]
    assert all(words(copy, copy.tags["abuse"]) == [copy.text.partition(",")[0]] for copy in copies)
    about_women = next(copy for copy in copies if copy.text.startswith("Women"))
    assert (about_women.labels["gender"], about_women.labels["religion"]) == (1, 0)


def test_a_stereotype_is_not_given_to_another_group():
    assert swapped(parse("gender | [[Women are natural carers]].", "en/bias_work.txt", 2), Random(0)) is None


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_audit_uses_no_training_sentence(lang):
    trained = NearDuplicates(text for _, text in harmless_sentences("train", lang))
    assert not [text for _, text in harmless_sentences("audit", lang) if text in trained]


def test_every_carrier_fills_and_leaves_titles_outside_names():
    chance = Random(0)
    for key, carriers in lexicon.load("carriers").items():
        for carrier in carriers:
            row = fill(carrier, key[-2:], Identities(key[-2:], chance), chance)
            assert "{" not in row.text
            assert len(row.tags["address"]) == carrier.count("{home}")
            assert not [name for name in words(row, row.tags["person"]) if name.startswith(("Mme ", "Mr ", "Dr "))]


def test_real_sentences_get_sure_tags_and_nothing_else():
    text = "Hier Mme Guivarch et Soizic Kerloch ont vu Zorglub rue Victor Hugo, à Quimper."
    row = Row(text, "fr", "neg_news", "r1")
    tagged = NameTagger([row, Row("hier comme hier", "fr", "neg_news", "r2")]).tagged(row)
    assert words(tagged, tagged.tags["person"]) == ["Guivarch", "Soizic Kerloch"]
    assert words(tagged, tagged.tags["place_or_org"]) == ["Victor Hugo", "Quimper"]
    assert words(tagged, tagged.unsure["person"]) == ["Zorglub"]
