from collections import Counter

import pytest

from training.examples import DEV_LIST, FOLDER, load_examples, parse


def words(row, tag):
    return [row.text[start:end] for start, end in row.tags[tag]]


def test_the_shipped_examples_are_enough_in_both_languages_and_held_out_by_topic():
    examples = list(load_examples())
    languages = Counter(row.lang for _, row in examples)
    assert min(languages["en"], languages["fr"]) >= 2500
    held_out = {row.origin.partition(":")[0] for split, row in examples if split == "dev"}
    assert held_out == set((FOLDER / DEV_LIST).read_text().split())


def test_each_span_keeps_its_own_type():
    row = parse("age,gender | A [[age:youthful]] [[gender:barmaid]] wanted.", "en/bias_pubs.txt", 2)
    assert row.text == "A youthful barmaid wanted."
    assert words(row, "bias") == ["youthful", "barmaid"]
    assert (words(row, "type:age"), words(row, "type:gender")) == (["youthful"], ["barmaid"])


def test_polite_bias_says_nothing_of_discrimination_or_spam():
    row = parse("age | [[Under 30s]] only.", "en/bias_pubs.txt", 2)
    assert row.labels["bias"] == 1
    assert not {"discrimination", "toxicity", "spam"} & set(row.labels)


def test_an_insult_is_not_discrimination():
    row = parse("attack,@culture | Le régisseur est [[un abruti]].", "fr/civic_fetes.txt", 2)
    assert (row.labels["toxicity"], row.labels["discrimination"], row.labels["bias"]) == (1, 0, 0)
    assert (words(row, "abuse"), words(row, "bias")) == (["un abruti"], [])


@pytest.mark.parametrize(
    "line", ["rude | [[a]]", "no bar", "attack | unmarked", "ok | [[marked]]", "attack | [[a]] [[b"]
)
def test_a_bad_line_is_refused_with_its_place(tmp_path, line):
    (tmp_path / "en").mkdir()
    (tmp_path / DEV_LIST).touch()
    (tmp_path / "en" / "forum_cars.txt").write_text(f"# Heading\n{line}\n")
    with pytest.raises(ValueError, match=r"forum_cars\.txt, line 2"):
        list(load_examples(tmp_path))
