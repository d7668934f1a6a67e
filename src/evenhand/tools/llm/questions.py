"""What a feature asks a language model, and what it gets back."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from evenhand.core.result import Result
from evenhand.tools.llm.protocol import Image

Reply = TypeVar("Reply")


@dataclass(frozen=True)
class Question(Generic[Reply]):
    """One call, about one document. In `data` and `context`, every string is masked and no key is."""

    prompt: Path
    """The packaged prompt file."""
    reply: type[Reply]
    """A pydantic model, or `str` for free text. Placeholders in its strings are restored."""
    data: Mapping[str, Any]
    """Users' text and whatever derives from it. The user template gets it as `data`, in JSON."""
    context: Mapping[str, Any] = field(default_factory=dict)
    """The templates' other variables, such as parts of the charter. What is masked there is not restored."""
    images: Sequence[Image] = ()
    check: Callable[[Reply], str | None] | None = None
    """Says what is wrong with a well-formed reply, without quoting it. The model is then told, and asked again."""
    document: Hashable = None
    """Questions of one `ask` that share this are masked together, so a name known from one is masked in all."""
    trusted_only: bool = False


@dataclass(frozen=True)
class Answer(Generic[Reply]):
    """Has either a `value` or an `error`."""

    value: Reply | None = None
    error: str | None = None
    provider: str = ""
    model: str = ""
    prompt: str | None = None
    tokens_used: int = 0
    cached: bool = False
    is_fake: bool = False
    passed_over: Sequence[str] = ()
    """Why the providers before this one in the chain failed."""

    def record_on(self, result: Result, *checks: str) -> None:
        """Notes the call on a result. If it failed the result is partial, with `checks` not checked."""
        self.count_on(result)
        result.metadata.llm_provider, result.metadata.llm_model = self.provider or None, self.model or None
        for failure in self.passed_over:
            result.degrade(failure)
        if self.error:
            result.degrade(self.error, *checks)

    def count_on(self, result: Result) -> None:
        """Notes only its tokens and its prompt, for a call that the result can do without."""
        metadata = result.metadata
        metadata.escalated = True
        metadata.tokens_used += self.tokens_used
        if self.prompt and self.prompt not in (used := (metadata.versions.prompt or "").split()):
            metadata.versions.prompt = " ".join([*used, self.prompt])
        if self.is_fake:
            metadata.mock_components = sorted({*metadata.mock_components, "llm"})
