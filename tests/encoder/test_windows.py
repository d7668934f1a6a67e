from itertools import pairwise
from random import Random

from evenhand.tools.encoder.tokenizer import WINDOW
from evenhand.tools.encoder.windows import BATCH_TOKENS, OVERLAP, batches, cut


def test_every_token_belongs_to_one_window_that_sees_its_context():
    for length in range(700):
        windows = cut(length)
        assert [at for window in windows for at in range(window.own_start, window.own_end)] == list(range(length))
        assert all(0 <= w.start <= w.own_start <= w.own_end <= w.end <= w.start + WINDOW for w in windows)
        for left, right in pairwise(windows):
            assert min(left.end - left.own_end, right.own_start - right.start) >= OVERLAP // 2


def test_batches_hold_every_sequence_once_within_the_budget():
    chance = Random(0)
    lengths = [chance.randint(2, WINDOW + 2) for _ in range(500)]
    groups = list(batches(lengths))
    assert sorted(at for group in groups for at in group) == list(range(500))
    assert max(len(group) * max(lengths[at] for at in group) for group in groups) <= BATCH_TOKENS


def test_short_sequences_are_not_padded_to_the_length_of_a_long_one():
    assert list(batches([40, 5, 6, 5, 41])) == [[1, 3, 2], [0, 4]]
