"""Sentence splitting with sentencex."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
from sentencex import get_sentence_boundaries

# A list item or heading ends without a full stop. A wrapped line goes on in lower case.
_NEW_LINE = regex.compile(r"\n(?![ \t]{0,16}+\p{Ll})")
# The library ends a sentence inside "M. Le Gall" and "i.d.i.o.t".
_INITIAL = regex.compile(r"(?<![\w'’])(?:\p{Lu}\. ?|\p{Ll}\.)\Z")


class RuleBasedSplitter:
    def split(self, texts: Sequence[tuple[str, str]]) -> list[list[tuple[int, int]]]:
        return [list(_sentences(text, language)) for text, language in texts]


def _sentences(text: str, language: str) -> Iterator[tuple[int, int]]:
    cuts = {0, len(text), *(line.end() for line in _NEW_LINE.finditer(text))}
    ends = (sentence["end_index"] for sentence in get_sentence_boundaries(language, text))
    cuts.update(end for end in ends if not _INITIAL.search(text, max(0, end - 4), end))
    for start, end in pairwise(sorted(cuts)):
        piece = text[start:end]
        if stripped := piece.strip():
            first = end - len(piece.lstrip())
            yield first, first + len(stripped)
