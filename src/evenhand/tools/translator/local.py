"""OPUS-MT and T5 models, run by CTranslate2. Each direction's model is loaded when it is first asked for."""

import json
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from evenhand.core.errors import ToolUnavailableError, describe
from evenhand.core.settings import Settings
from evenhand.tools.translator.fetch import locate_model

_ADVICE = "Set EVENHAND_TRANSLATION_MODEL to another model or to a folder, or name a provider with --provider."
_RETRY_AFTER_SECONDS = 120
_BATCH_TOKENS = 1024
_MOST_TOKENS = 500
_END = "</s>"
# The models learnt from text with plain punctuation.
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "\u00ad": None})


class LocalTranslator:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._models: dict[str, Model] = {}
        self._failures: dict[str, tuple[float, str]] = {}

    def translate(self, sentences: Sequence[str], source: str, target: str) -> list[list[str]]:
        if others := {source, target} - set(self._settings.translation_languages):
            raise ToolUnavailableError(
                f"'{min(others)}' is not translated offline: add it to EVENHAND_TRANSLATION_LANGUAGES, "
                "or name a provider with --provider."
            )
        name = self.version(source, target)
        model = self._model(name)
        if (prefix := model.prefix(source, target)) is None:
            raise ToolUnavailableError(f"{name} does not translate from {source} to {target}. {_ADVICE}")
        return model.translate([prefix + sentence for sentence in sentences], self._settings.translation_beam_size)

    def version(self, source: str, target: str) -> str:
        return self._settings.translation_model.replace("{source}", source).replace("{target}", target)

    def _model(self, name: str) -> "Model":
        with self._lock:
            retry_at, reason = self._failures.get(name, (0.0, ""))
            if time.monotonic() < retry_at:
                raise ToolUnavailableError(reason)
            if name not in self._models:
                try:
                    self._models[name] = Model(locate_model(name, self._settings), self._settings)
                except Exception as error:  # The hub's client and CTranslate2 raise errors of many kinds.
                    reason = f"There is no translator: {name} cannot be used ({describe(error)}). {_ADVICE}"
                    self._failures[name] = time.monotonic() + _RETRY_AFTER_SECONDS, reason
                    raise ToolUnavailableError(reason) from error
            return self._models[name]


class Model:
    """A folder in CTranslate2's format, with `source.spm` and `target.spm`."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        import ctranslate2
        from sentencepiece import SentencePieceProcessor

        self._source, self._target = (SentencePieceProcessor(str(folder / f"{s}.spm")) for s in ("source", "target"))
        self._engine = ctranslate2.Translator(str(folder), device=settings.device, intra_threads=settings.threads)
        self._end = [] if _read(folder / "config.json").get("add_source_eos") else [_END]
        self._directions: dict[str, str] = _read(folder / "directions.json")

    def prefix(self, source: str, target: str) -> str | None:
        """What to put before a sentence. None if the model says that it lacks this direction."""
        return self._directions.get(f"{source}-{target}") if self._directions else ""

    def translate(self, sentences: Sequence[str], beams: int) -> list[list[str]]:
        plain = [" ".join(sentence.translate(_PLAIN).split()) for sentence in sentences]
        tokens = [[*own, *self._end] for own in self._source.encode(plain, out_type=str)]
        fitting = [own for own in tokens if len(own) <= _MOST_TOKENS]
        longest = min(_MOST_TOKENS, 3 * max(map(len, fitting), default=0) + 20)
        results = iter(
            self._engine.translate_batch(
                fitting,
                max_batch_size=_BATCH_TOKENS // beams,
                batch_type="tokens",
                beam_size=beams,
                num_hypotheses=beams,
                max_decoding_length=longest,
                disable_unk=True,
            )
        )
        offers: list[list[list[str]]] = [next(results).hypotheses if len(own) <= _MOST_TOKENS else [] for own in tokens]
        # One that runs to the limit is going round in circles, or was cut short.
        return [[self._text(offer) for offer in own if len(offer) < longest] for own in offers]

    def _text(self, tokens: list[str]) -> str:
        # OPUS-MT's vocabulary is shared by both languages, so it has pieces that the target's tokenizer lacks.
        return str(self._target.decode(tokens)).replace("▁", " ").strip()


def _read(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.is_file() else {}
