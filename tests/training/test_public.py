import json
from random import Random

import pytest

from training.overlap import SIMILARITY, NearDuplicates, scoring_texts
from training.public import load_public, rows_of, split_long


def record(text, flag=False, **fields):
    usual = {"id": "r1", "lang": "en", "kind": None, "targets": [], "spans": None, "meta": {}, "split": "train"}
    return usual | {"text": text, "flag": flag} | fields


@pytest.mark.parametrize(
    ("source", "given", "known", "unknown"),
    [
        ("dynahate", record("You absolute clown."), {"discrimination": 0}, {"attack", "toxicity"}),
        ("dynahate", record("Hindus are a plague.", True), {"discrimination": 1, "religion": 1}, {"attack"}),
        ("translated_fr", record("Quel clown.", meta={"source": "dynahate"}), {"discrimination": 0}, {"attack"}),
        ("edos", record("Refugees are a plague."), {"gender": 0}, {"discrimination", "bias"}),
        ("youtube_spam", record("Nice song"), {"spam": 0}, {"attack", "toxicity"}),
        ("hateday_fr", record("Quel abruti.", True), {"attack": 0.9, "discrimination": 0}, set()),
        ("hateday_fr", record("Dehors les Roms.", True), {"toxicity": 1}, {"attack", "discrimination"}),
    ],
)
def test_a_set_gives_only_the_labels_it_was_asked_about(source, given, known, unknown):
    (row,) = rows_of(source, given)
    assert known.items() <= row.labels.items()
    assert not unknown & set(row.labels)


def test_only_the_passage_with_the_insult_is_abusive():
    text = "@user The ferry timetable changed again in the spring. " * 7 + "What a moron."
    (row,) = rows_of("toxic_spans", record(text, True, spans=[[len(text) - 6, len(text) - 1]]))
    first, last = split_long(row)
    assert (first.harmful, last.harmful) == (False, True)
    assert [last.text[start:end] for start, end in last.tags["abuse"]] == ["moron"]


def test_test_rows_and_cases_are_guarded_and_never_loaded(tmp_path):
    files = {
        "abuse/dynahate.jsonl": [record("To learn from."), record("The café by the old pier is shut", split="test")],
        "cases/bias.jsonl": [{"text": "Applicants must own a red bicycle"}],
    }
    for name, records in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("\n".join(map(json.dumps, records)))
    assert [row.text for _, row in load_public(tmp_path)] == ["To learn from."]
    scored = NearDuplicates(scoring_texts(tmp_path))
    assert "THE CAFE by the old pier is shut today!" in scored
    assert "All applicants must own a red bicycle." in scored
    assert "The café is open" not in scored


def test_the_index_finds_what_comparing_every_pair_finds():
    chance = Random(0)
    bags = [set(chance.sample("abcdefghijklmnop", chance.randint(1, 10))) for _ in range(500)]
    index = NearDuplicates(" ".join(bag) for bag in bags[:100])
    expected = [any(len(bag & other) >= SIMILARITY * len(bag | other) for other in bags[:100]) for bag in bags[100:]]
    assert [" ".join(bag) in index for bag in bags[100:]] == expected
    assert 20 < sum(expected) < 380


@pytest.mark.parametrize(("number", "toxicity"), [(4, [0]), (1, [1]), (3, [])])
def test_a_second_label_replaces_a_noisy_one_and_a_toss_up_is_left_out(number, toxicity):
    rows = rows_of("mlma_fr", record("Un message.", True, id=f"mlma_fr-{number}", lang="fr"))
    assert [(row.source, row.labels["toxicity"]) for row in rows] == [("relabelled_fr", value) for value in toxicity]
