"""Rows to arrays: tokenises the text and carries its spans over to the tokens."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from evenhand.tools.encoder.tokenizer import WINDOW, Tokenizer
from training.bundle import Table
from training.labels import SENTENCE_LABELS, TOKEN_LABELS
from training.rows import Row, Span

_BITS = {label: 1 << number for number, label in enumerate(TOKEN_LABELS)}


def token_bits(row: Row, spans: list[Span]) -> tuple[list[int], list[int]]:
    """For each token, the bits of the labels that are true and of those that are known."""
    tagged, known = [0] * len(spans), [sum(_BITS[label] for label in row.tags)] * len(spans)

    def touching(stretches: list[Span]) -> list[int]:
        return [at for start, end in stretches for at, (a, b) in enumerate(spans) if a < end and start < b]

    for label, stretches in row.tags.items():
        for at in touching(row.unsure.get(label, [])):
            known[at] &= ~_BITS[label]
        for at in touching(stretches):
            tagged[at] |= _BITS[label]
            known[at] |= _BITS[label]
    # A bare space has no place in the text, so no span can say what it is.
    return tagged, [bits if a < b else 0 for bits, (a, b) in zip(known, spans, strict=True)]


def tabulate(rows: Iterable[Row], tokenize: Tokenizer) -> tuple[Table, list[Row]]:
    """The table, and the rows in it: those that fit in a window, or lose no label by being cut to it."""
    kept, ids, tagged, known = [], [], [], []
    for row in rows:
        tokens = tokenize(row.text)
        if tokens.ids and (len(tokens.ids) <= WINDOW or not row.harmful):
            bits = token_bits(row, tokens.spans[:WINDOW])
            kept.append(row)
            ids.append(tokens.ids[:WINDOW])
            tagged.append(bits[0])
            known.append(bits[1])
    table = Table(
        lengths=np.array([len(row_ids) for row_ids in ids], np.uint8),
        labels=np.array([[row.labels.get(label, np.nan) for label in SENTENCE_LABELS] for row in kept], np.float16),
        source=np.array([row.source for row in kept]),
        lang=np.array([row.lang for row in kept]),
        share=np.array([row.share for row in kept], np.float16),
        ids=np.fromiter(chain.from_iterable(ids), np.int32),
        tagged=np.fromiter(chain.from_iterable(tagged), np.uint16),
        known=np.fromiter(chain.from_iterable(known), np.uint16),
    )
    return table, kept
