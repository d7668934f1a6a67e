"""Gathering sentences into the passages that the encoder reads."""

from collections.abc import Iterable, Sequence

from evenhand.tools.encoder.protocol import Reading

Span = tuple[int, int]

# Neighbouring sentences are read together, so that "they" has its group, in passages as long as those of training.
_PASSAGE_LENGTH = 300


class PassageList:
    """The passages of several strings, each given with its sentences, in one list for the encoder."""

    def __init__(self, strings: Sequence[tuple[str, Iterable[Span]]]) -> None:
        self._spans = [_passage_spans(sentences) for _, sentences in strings]
        self.texts = [text[a:b] for (text, _), own in zip(strings, self._spans, strict=True) for a, b in own]

    def by_string(self, readings: Iterable[Reading]) -> list[list[tuple[int, str, Reading]]]:
        """For each string, the offset, text and reading of each of its passages."""
        read = zip(self.texts, readings, strict=True)
        return [[(start, *next(read)) for start, _ in own] for own in self._spans]


def _passage_spans(sentences: Iterable[Span]) -> list[Span]:
    spans: list[Span] = []
    for start, end in sentences:
        joins = spans and end - spans[-1][0] <= _PASSAGE_LENGTH
        spans.append((spans.pop()[0] if joins else start, end))
    return spans
