"""The one place where features get their tools."""

import atexit
import copy
import threading
import time
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from evenhand.core.errors import ConfigurationError, ToolUnavailableError, describe
from evenhand.core.events import Emitter
from evenhand.core.settings import Settings, load_settings
from evenhand.tools.watching import Watched

if TYPE_CHECKING:
    from evenhand.tools.caption.protocol import Captioner
    from evenhand.tools.embedder.protocol import Embedder
    from evenhand.tools.encoder.protocol import Encoder
    from evenhand.tools.grammar.protocol import GrammarChecker
    from evenhand.tools.index.protocol import VectorIndex
    from evenhand.tools.language.protocol import LanguageIdentifier
    from evenhand.tools.llm.client import MaskingClient
    from evenhand.tools.masking.protocol import Masker
    from evenhand.tools.ocr.protocol import OcrEngine
    from evenhand.tools.rules.protocol import RuleMatcher
    from evenhand.tools.sentences.protocol import SentenceSplitter
    from evenhand.tools.spelling.protocol import Speller
    from evenhand.tools.summarizer.protocol import Summarizer
    from evenhand.tools.tracing.tracer import Tracer
    from evenhand.tools.translator.protocol import Translator

Tool = TypeVar("Tool")

# Long enough that a file's batches do not each wait for the same failure, short enough that a server recovers.
_RETRY_AFTER_SECONDS = 120
_PRELOAD_GRACE_SECONDS = 3


class Slot(Generic[Tool]):
    """A tool that `evenhand.tools.<name>.create(settings, tools)` makes on first use."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, registry: "ToolRegistry", owner: type) -> Tool:
        return cast("Tool", self if registry is None else registry.get(self._name))


class ToolRegistry:
    caption: Slot["Captioner"] = Slot()
    embedder: Slot["Embedder"] = Slot()
    encoder: Slot["Encoder"] = Slot()
    index: Slot["VectorIndex"] = Slot()
    grammar: Slot["GrammarChecker"] = Slot()
    language: Slot["LanguageIdentifier"] = Slot()
    llm: Slot["MaskingClient"] = Slot()
    masking: Slot["Masker"] = Slot()
    ocr: Slot["OcrEngine"] = Slot()
    rules: Slot["RuleMatcher"] = Slot()
    sentences: Slot["SentenceSplitter"] = Slot()
    spelling: Slot["Speller"] = Slot()
    summarizer: Slot["Summarizer"] = Slot()
    tracing: Slot["Tracer"] = Slot()
    translator: Slot["Translator"] = Slot()

    def __init__(self, settings: Settings, replacements: Mapping[str, object]) -> None:
        self.settings = settings
        self.names = tuple(name for name, value in vars(ToolRegistry).items() if isinstance(value, Slot))
        if unknown := set(replacements) - set(self.names):
            raise ConfigurationError(f"there is no tool named {min(unknown)}; the tools are {', '.join(self.names)}")
        self._tools = dict(replacements)
        self._failures: dict[str, tuple[float, str]] = {}
        self._locks = {name: threading.RLock() for name in self.names}
        self._events: Emitter | None = None
        self._unwatched = self
        self._own_llm: object = None
        if "llm" in replacements:  # A user's provider too is reached only through the mask.
            self._tools["llm"] = import_module("evenhand.tools.llm").create(settings, self, replacements["llm"])

    def get(self, name: str) -> Any:
        tool = self._load(name)
        # The language model has events of its own.
        return Watched(tool, name, self._events) if self._events and name != "llm" else tool

    def watched_by(self, events: Emitter) -> "ToolRegistry":
        """The same tools, with each call reported to one run's subscribers."""
        view = copy.copy(self)
        view._events = events if events.subscribers else None
        return view

    @property
    def is_watched(self) -> bool:
        return self._events is not None

    def with_provider(self, provider: object) -> "ToolRegistry":
        """The same tools, loaded once for both, with a user's provider behind the mask."""
        view = copy.copy(self)
        view._own_llm = import_module("evenhand.tools.llm").create(self.settings, self._unwatched, provider)
        return view

    def problem(self, name: str) -> str | None:
        """Loads a tool, and says why if it cannot."""
        try:
            self._load(name)
        except ToolUnavailableError as error:
            return describe(error)
        return None

    def preload(self, name: str) -> None:
        """Starts loading a tool in the background. A failure is told to whoever then asks for the tool."""
        loader = threading.Thread(target=self.problem, args=(name,), daemon=True)
        loader.start()
        # Leaving in the middle of native code can abort the process. A download is not worth waiting for.
        atexit.register(loader.join, _PRELOAD_GRACE_SECONDS)

    def fakes(self, names: Iterable[str]) -> list[str]:
        """Those of these tools that are stand-ins, which say so with `is_fake = True`."""
        return [name for name in names if getattr(self._tools.get(name), "is_fake", False)]

    def _load(self, name: str) -> object:
        if name not in self._locks:
            raise ToolUnavailableError(f"there is no tool named {name}")
        if name == "llm" and self._own_llm:
            return self._own_llm
        with self._locks[name]:
            if name not in self._tools:
                self._tools[name] = self._create(name)
            return self._tools[name]

    def _create(self, name: str) -> object:
        retry_at, reason = self._failures.get(name, (0.0, ""))
        if time.monotonic() < retry_at:
            raise ToolUnavailableError(reason)
        try:
            return import_module(f"evenhand.tools.{name}").create(self.settings, self._unwatched)
        except Exception as error:
            expected = isinstance(error, ToolUnavailableError)
            reason = describe(error) if expected else f"the {name} tool cannot be loaded: {describe(error)}"
            self._failures[name] = time.monotonic() + _RETRY_AFTER_SECONDS, reason
            raise ToolUnavailableError(reason) from error


def create_tool_registry(settings: Settings | None = None, tools: Mapping[str, object] | None = None) -> ToolRegistry:
    """A registry in which nothing is loaded yet. `tools` replaces packaged tools by name."""
    return ToolRegistry(settings or load_settings(), tools or {})
