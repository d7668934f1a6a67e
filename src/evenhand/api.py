"""The one facade."""

import asyncio
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from pydantic import ValidationError

from evenhand.agent.batching import batches
from evenhand.agent.orchestrator import orchestrate
from evenhand.agent.pictures import share_masked_picture
from evenhand.agent.reading_ahead import read_ahead
from evenhand.core.charter import Charter
from evenhand.core.document import Document
from evenhand.core.errors import ConfigurationError, InputError, describe
from evenhand.core.events import Emitter, Subscriber
from evenhand.core.result import Result
from evenhand.core.settings import load_settings
from evenhand.features.charter.loading import load_charter
from evenhand.features.installed import load_feature
from evenhand.features.shape import Feature, Options, Run
from evenhand.tools.registry import ToolRegistry, create_tool_registry

if TYPE_CHECKING:
    from evenhand.features.bias.result import BiasResult
    from evenhand.features.category.result import CategoryResult
    from evenhand.features.charter.result import ValidationResult
    from evenhand.features.privacy.result import AnonymizationResult
    from evenhand.features.risk.result import RiskResult
    from evenhand.features.translation.result import TranslationResult
    from evenhand.features.wording.result import CorrectionResult


class Evenhand:
    """Reviews texts and pictures. One instance can serve many threads, and loads each tool on first use.

    `tools` replaces packaged tools by name, or is a registry to share. Other keywords are settings.
    The methods' further keywords are `run`'s. A document that cannot be reviewed gives a failed result;
    only a wrong call raises, with an `EvenhandError`.
    """

    def __init__(self, tools: Mapping[str, object] | ToolRegistry | None = None, **settings: Any) -> None:
        if isinstance(tools, ToolRegistry) and settings:
            raise ConfigurationError("a registry carries its own settings: give them to create_tool_registry")
        self.tools = (
            tools if isinstance(tools, ToolRegistry) else create_tool_registry(load_settings(**settings), tools)
        )
        self.settings = self.tools.settings
        self.charter = load_charter(self.settings.charter)
        self._subscribers: dict[object, Subscriber] = {}
        self._lock = threading.Lock()
        if self.settings.caption_preload:
            self.tools.problem("caption")

    def analyze_text(self, text: str, *, title: str = "", lang: str | None = None, **options: Any) -> "BiasResult":
        """Finds biased wording."""
        return cast("BiasResult", self._one("bias", Document(text, title, lang=lang), options))

    def analyze_image(
        self, image: bytes | str | PathLike[str], *, lang: str | None = None, **options: Any
    ) -> "BiasResult":
        """Finds bias in a picture, given as bytes or a path, and says where."""
        return cast("BiasResult", self._one("bias", _picture(image, lang), options))

    def validate(
        self, text: str, *, title: str = "", category: str | None = None, lang: str | None = None, **options: Any
    ) -> "ValidationResult":
        """Checks a contribution against the charter, and gives its category."""
        document = Document(text, title, category=category, lang=lang)
        return cast("ValidationResult", self._one("validate", document, options))

    def classify(
        self, text: str, *, title: str = "", category: str | None = None, lang: str | None = None, **options: Any
    ) -> "CategoryResult":
        """Gives a contribution's category. `category` is the author's own."""
        document = Document(text, title, category=category, lang=lang)
        return cast("CategoryResult", self._one("classify", document, options))

    def assess_risk(self, scenario: str, *, title: str = "", lang: str | None = None, **options: Any) -> "RiskResult":
        """Gives a described system's likely risks, what to do about each, and its EU AI Act tier."""
        return cast("RiskResult", self._one("risk", Document(scenario, title, lang=lang), options))

    async def assess_risk_async(self, scenario: str, **options: Any) -> "RiskResult":
        return await asyncio.to_thread(self.assess_risk, scenario, **options)

    def anonymize(
        self, text: str, *, title: str = "", lang: str | None = None, **options: Any
    ) -> "AnonymizationResult":
        """Replaces personal data with placeholders, which the result can restore."""
        return cast("AnonymizationResult", self._one("anonymize", Document(text, title, lang=lang), options))

    def correct(self, text: str, *, title: str = "", lang: str | None = None, **options: Any) -> "CorrectionResult":
        """Mends spelling, grammar and typography, and advises on clarity."""
        return cast("CorrectionResult", self._one("correct", Document(text, title, lang=lang), options))

    def translate(self, text: str, *, title: str = "", lang: str | None = None, **options: Any) -> "TranslationResult":
        """Translates into `target`: by default English into French, and anything else into English."""
        return cast("TranslationResult", self._one("translate", Document(text, title, lang=lang), options))

    async def analyze_text_async(self, text: str, **options: Any) -> "BiasResult":
        return await asyncio.to_thread(self.analyze_text, text, **options)

    async def analyze_image_async(self, image: bytes | str | PathLike[str], **options: Any) -> "BiasResult":
        return await asyncio.to_thread(self.analyze_image, image, **options)

    async def validate_async(self, text: str, **options: Any) -> "ValidationResult":
        return await asyncio.to_thread(self.validate, text, **options)

    async def classify_async(self, text: str, **options: Any) -> "CategoryResult":
        return await asyncio.to_thread(self.classify, text, **options)

    async def anonymize_async(self, text: str, **options: Any) -> "AnonymizationResult":
        return await asyncio.to_thread(self.anonymize, text, **options)

    async def correct_async(self, text: str, **options: Any) -> "CorrectionResult":
        return await asyncio.to_thread(self.correct, text, **options)

    async def translate_async(self, text: str, **options: Any) -> "TranslationResult":
        return await asyncio.to_thread(self.translate, text, **options)

    def run(
        self,
        feature: str | Feature,
        documents: Iterable[Document | str],
        *,
        charter: Charter | str | PathLike[str] | None = None,
        run_id: str | None = None,
        on_event: Subscriber | None = None,
        **options: Any,
    ) -> Iterator[Result]:
        """Streams one result for each document, in order. `on_event` hears this run alone."""
        rows = self.run_together([(feature, options)], documents, charter=charter, run_id=run_id, on_event=on_event)
        return (results[0] for results in rows)

    def run_together(
        self,
        features: Iterable[tuple[str | Feature, Mapping[str, Any]]],
        documents: Iterable[Document | str],
        *,
        charter: Charter | str | PathLike[str] | None = None,
        run_id: str | None = None,
        on_event: Subscriber | None = None,
    ) -> Iterator[tuple[Result, ...]]:
        """Streams each document's results from several features, each with its options. A text is read only once."""
        if isinstance(documents, str | Document):
            raise InputError("documents must be a list or an iterator, not a single text")
        planned = [_with_options(feature, options) for feature, options in features]
        chosen = charter if isinstance(charter, Charter) else load_charter(charter) if charter else self.charter
        with self._lock:
            subscribers = [*self._subscribers.values(), *([on_event] if on_event else [])]
        if self.settings.tracing_enabled:
            subscribers += self.tools.tracing.subscribers()
        return self._stream(planned, documents, chosen, Emitter(run_id or str(uuid.uuid4()), subscribers))

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Sends it the events of every later run. Returns the function that stops that."""
        key = object()
        with self._lock:
            self._subscribers[key] = subscriber

        def unsubscribe() -> None:
            with self._lock:
                self._subscribers.pop(key, None)

        return unsubscribe

    def _stream(
        self,
        planned: list[tuple[Feature, Options]],
        documents: Iterable[Document | str],
        charter: Charter,
        events: Emitter,
    ) -> Iterator[tuple[Result, ...]]:
        tools = self.tools.watched_by(events)
        given = (document if isinstance(document, Document) else Document(document) for document in documents)
        features = [feature for feature, _ in planned]
        for batch, memo in read_ahead(batches(given, self.settings.batch_size), features, tools):
            runs = ((feature, Run(tools, events, charter, options, memo)) for feature, options in planned)
            for results in zip(*(orchestrate(feature, run, batch) for feature, run in runs), strict=True):
                share_masked_picture(results)
                yield results

    def _one(self, feature: str, document: Document, options: Mapping[str, Any]) -> Result:
        return next(self.run(feature, [document], **options))


def _picture(image: bytes | str | PathLike[str], lang: str | None) -> Document:
    from evenhand.documents.pictures import MAX_PICTURE_BYTES

    if isinstance(image, bytes | bytearray | memoryview):
        return Document(image=bytes(image), lang=lang)
    if not isinstance(image, str | PathLike):
        raise InputError("a picture must be given as bytes or as a path")
    try:
        with Path(image).open("rb") as stream:
            return Document(image=stream.read(MAX_PICTURE_BYTES + 1), lang=lang)
    except (OSError, ValueError) as error:
        return Document(image=b"", error=f"{describe(error):.300}")


def _with_options(feature: str | Feature, options: Mapping[str, Any]) -> tuple[Feature, Options]:
    loaded = feature if isinstance(feature, Feature) else load_feature(feature)
    try:
        return loaded, loaded.options_model.model_validate(options)
    except ValidationError as error:
        raise InputError(f"bad option for {loaded.name}: {describe(error)}") from error
