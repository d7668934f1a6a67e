"""Gathering sentences into the passages that the encoder reads."""

from collections.abc import Iterable

# Neighbouring sentences are read together, so that "they" has its group, in passages as long as those of training.
_PASSAGE_LENGTH = 300


def passage_spans(sentences: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end in sentences:
        joins = spans and end - spans[-1][0] <= _PASSAGE_LENGTH
        spans.append((spans.pop()[0] if joins else start, end))
    return spans
