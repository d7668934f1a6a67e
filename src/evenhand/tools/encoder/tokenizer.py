"""Text to the base model's token ids, each with its place in the untouched text."""

import re
from dataclasses import dataclass
from pathlib import Path

import sentencepiece

from evenhand.core.text import fold_for_model

START, END, UNKNOWN = 0, 2, 3
WINDOW = 126
"""The most tokens that the model sees at once, between START and END, in training as in use."""

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Tokens:
    """Ids without START and END. A token that stands for a space alone has an empty span."""

    ids: list[int]
    spans: list[tuple[int, int]]


class Tokenizer:
    """The base's SentencePiece model, over text with its disguises removed."""

    def __init__(self, model_file: Path) -> None:
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=model_file.read_bytes())

    def __call__(self, text: str) -> Tokens:
        folded = fold_for_model(text)
        plain = _SURROGATE.sub("\ufffd", folded.text)
        pieces = self._pieces.encode(plain, return_type="offset_mapping")
        spans = []
        for start, end in pieces["offsets"]:
            word = plain[start:end].lstrip()
            spans.append(folded.span(end - len(word), end) if word else (0, 0))
        # The base's vocabulary is SentencePiece's shifted by one, with the unknown piece moved.
        return Tokens([piece + 1 if piece else UNKNOWN for piece in pieces["ids"]], spans)
