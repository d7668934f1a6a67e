"""Giving mentions their placeholders."""

from collections import Counter
from collections.abc import Iterable, Sequence

from evenhand.core.text import apply_edits
from evenhand.tools.masking.protocol import PLACEHOLDER, Detection, EntityType, Masked, Mention

_MOST_SPELLINGS = 12


class Numbering:
    """Numbers for one or several documents, none of which their texts already hold in a placeholder.

    A placeholder stands for one exact string, so that the mapping alone restores the text. Each further spelling of
    the same person keeps the number and gains a leading zero: Marie Durand is [PERSONNE_1], and Marie [PERSONNE_01].
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self._taken = {(kind, int(number)) for text in texts for kind, number in PLACEHOLDER.findall(text)}
        self._last: Counter[str] = Counter()

    def mask(self, texts: Sequence[str], detection: Detection) -> tuple[Masked, list[list[str]]]:
        """One masked document, and the placeholder of each of its mentions."""
        given: dict[tuple[EntityType, str, str], str] = {}
        spellings: dict[tuple[EntityType, str], tuple[int, int]] = {}

        def placeholder(text: str, mention: Mention) -> str:
            original = text[mention.start : mention.end]
            entity = mention.type, mention.identity or original
            if (*entity, original) not in given:
                number, zeros = spellings.get(entity, (0, _MOST_SPELLINGS))
                if zeros == _MOST_SPELLINGS:
                    number, zeros = self._next(mention.type), 0
                spellings[entity] = number, zeros + 1
                given[*entity, original] = f"[{mention.type}_{'0' * zeros}{number}]"
            return given[*entity, original]

        strings = list(zip(texts, detection.mentions, strict=True))
        placeholders = [[placeholder(text, mention) for mention in mentions] for text, mentions in strings]
        masked = [
            apply_edits(text, [(mention.start, mention.end, new) for mention, new in zip(mentions, own, strict=True)])
            for (text, mentions), own in zip(strings, placeholders, strict=True)
        ]
        mapping = {new: original for (_, _, original), new in given.items()}
        return Masked(masked, mapping, detection.names_unchecked), placeholders

    def _next(self, kind: EntityType) -> int:
        self._last[kind] += 1
        while (kind, self._last[kind]) in self._taken:
            self._last[kind] += 1
        return self._last[kind]
