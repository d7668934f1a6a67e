"""Takes personal data out of the sentences that quote a text: reasons, explanations, warnings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from evenhand.core.text import Edit, apply_edits, fold

_WORD = re.compile(r"[^\W_]+")


@dataclass
class _Node:
    next: dict[str, "_Node"] = field(default_factory=dict)
    placeholder: str = ""
    complete: bool = False


class Redactor:
    """Finds each secret by its words, whatever their case, accents and spacing, even when a quotation cut it short."""

    def __init__(self, secrets: Iterable[tuple[str, str]]) -> None:
        self._root = _Node()
        for secret, placeholder in secrets:
            node = self._root
            for word in _WORD.findall(fold(secret).text):
                node = node.next.setdefault(word, _Node(placeholder=placeholder))
            if not node.complete:
                node.placeholder, node.complete = placeholder, True

    def __call__(self, text: str) -> str:
        if not (text and self._root.next):
            return text
        folded = fold(text)
        words = list(_WORD.finditer(folded.text))
        edits: list[Edit] = []
        at = 0
        while at < len(words):
            end, placeholder = self._longest(words, at)
            if placeholder:
                edits.append((*folded.span(words[at].start(), words[end - 1].end()), placeholder))
            at = end
        return apply_edits(text, edits)

    def _longest(self, words: list[re.Match[str]], first: int) -> tuple[int, str]:
        node, best = self._root, (first + 1, "")
        for at in range(first, len(words)):
            word = words[at]
            # Folding spells an ellipsis as three dots.
            if "..." in word.string[word.end() : word.end() + 5]:
                cut = next((child for whole, child in node.next.items() if whole.startswith(word[0])), None)
                if cut:
                    return at + 1, cut.placeholder
            if word[0] not in node.next:
                break
            node = node.next[word[0]]
            if node.complete:
                best = at + 1, node.placeholder
        return best
