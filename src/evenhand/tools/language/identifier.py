"""Language identification with py3langid."""

import re
from collections.abc import Sequence
from pathlib import Path

from evenhand.core.text import fold_for_model
from evenhand.tools.language.model import load_model
from evenhand.tools.language.protocol import LANGUAGES, Guess

_NOT_PROSE = re.compile(r"https?://\S+|www\.\S+|[@#]\w+|<[^<>]{1,200}>|\d+")
_LAUGHTER = re.compile(r"\b[aei]?(?:h{1,3}[aeio]{1,3} ?){2,}h?\b")
_SAMPLE_LENGTH = 1000
# Slang and text-message spelling are taken for these close relatives, and symbols for "no language".
_NOT_FOREIGN = {*LANGUAGES, "pcm", "sco", "gcf", "gcr", "ht", "wa", "oc", "zxx"}
# Odds chosen on training rows: under 1% of slangy English and French is then called foreign.
_SURE_ODDS = 4
_FOREIGN_ODDS = 15
_FOREIGN_LEAST = 0.25


class NgramIdentifier:
    def __init__(self, cache_dir: Path) -> None:
        self._model = load_model(cache_dir)

    def identify(self, texts: Sequence[str]) -> list[Guess]:
        return [self._identify(text) for text in texts]

    def _identify(self, text: str) -> Guess:
        prose = _NOT_PROSE.sub(" ", fold_for_model(text[:_SAMPLE_LENGTH]).text).lower()
        ranked = self._model.rank(_LAUGHTER.sub(" ", prose))
        chances = dict(ranked)
        ours, runner_up = sorted(LANGUAGES, key=chances.__getitem__, reverse=True)[:2]
        best, chance = ranked[0]
        if best not in _NOT_FOREIGN and chance > max(_FOREIGN_LEAST, _FOREIGN_ODDS * chances[ours]):
            return Guess(ours, sure=False, other=best)
        return Guess(ours, sure=chances[ours] > _SURE_ODDS * chances[runner_up])
