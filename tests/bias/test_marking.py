from types import SimpleNamespace

import numpy as np

from evenhand.core.document import Excerpt
from evenhand.features.evidence import Passage


def test_a_doubtful_word_far_from_sure_ones_is_not_marked():
    text = "aa bb cc dd ee ff gg hh"
    chances = np.array([0.5, 0, 0, 0.95, 0.5, 0, 0, 0.8], np.float32)
    spans = np.array([(at, at + 2) for at in range(0, len(text), 3)])
    passage = Passage(Excerpt("text", 0, text), SimpleNamespace(token_spans=spans, token_scores={"bias": chances}), 1)
    assert [text[start:end] for start, end in passage.marked("bias", 0.4)] == ["dd ee", "hh"]
