"""All that the agent knows of a feature."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from pydantic import BaseModel, ConfigDict, Field

from evenhand.core.charter import Charter
from evenhand.core.document import Document
from evenhand.core.events import Emitter
from evenhand.core.result import Result
from evenhand.core.settings import Settings
from evenhand.core.settings.providers import Escalation, ProviderName
from evenhand.tools.llm.client import MaskingClient
from evenhand.tools.registry import ToolRegistry

# LangGraph takes as long to import as the encoder to load, so it waits until a feature is wanted.
if TYPE_CHECKING:
    from langgraph.graph.state import CompiledStateGraph

Graph: TypeAlias = "CompiledStateGraph[Any, Any, Any, Any]"
Memo = dict[object, Any]


class Options(BaseModel):
    """What a caller can set for one call. A feature with options of its own extends this."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    provider: ProviderName | None = None
    """The language model's provider for this call; `none` keeps it local."""
    escalate: Escalation | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    llm_max_tokens: int | None = Field(default=None, gt=0)
    vlm_max_tokens: int | None = Field(default=None, gt=0)
    """The longest reply about a picture."""


@dataclass(frozen=True)
class Run:
    """What a workflow has to work with."""

    tools: ToolRegistry
    events: Emitter
    charter: Charter
    options: Any
    """An instance of the feature's options model."""
    memo: Memo = field(default_factory=dict)
    """Work on this batch that other features and later attempts can reuse."""

    @property
    def settings(self) -> Settings:
        return self.tools.settings

    @property
    def llm(self) -> MaskingClient:
        """The language model, as this call's options choose it. Ask it only if it is `enabled`."""
        options = self.options
        return self.tools.llm.using(
            options.provider,
            temperature=options.temperature,
            max_tokens=options.llm_max_tokens,
            image_max_tokens=options.vlm_max_tokens,
            events=self.events,
        )


class WorkflowState(TypedDict):
    """A workflow is given `run` and `documents`, and ends with one of `results` for each document."""

    run: Run
    documents: list[Document]
    results: list[Any]


@dataclass(frozen=True)
class Workflow:
    id: str
    graph: Graph
    input_type: str = "text"
    needs: tuple[str, ...] = ()
    """Tools without which it cannot answer."""
    uses: tuple[str, ...] = ()
    """Tools without which it answers in part."""
    objection: Callable[[Run], str | None] | None = None
    """Says why it does not suit a run, so that the router takes the feature's next workflow."""


@dataclass(frozen=True)
class Evaluation:
    score: float
    """From 0 to 1."""
    passed: bool
    justification: str = ""
    issues: Sequence[str] = ()
    suggested_changes: Mapping[str, Any] = field(default_factory=dict)
    """Options for another attempt. Without any there is none."""
    metadata: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of_checks(cls, checks: Mapping[str, bool], **suggested_changes: Any) -> "Evaluation":
        """`checks` maps the description of each fault to whether the result is free of it."""
        issues = [fault for fault, passed in checks.items() if not passed]
        justification = f"{len(checks) - len(issues)} of {len(checks)} checks passed"
        return cls(1 - len(issues) / len(checks), not issues, justification, issues, suggested_changes)


@dataclass(frozen=True)
class Feature:
    name: str
    workflows: Sequence[Workflow]
    """In order of preference."""
    result_model: type[Result]
    evaluate: Callable[[Run, Sequence[Any]], Sequence[Evaluation]]
    """One evaluation for each result."""
    options_model: type[Options] = Options


def pipeline(state: type[Any], *steps: Callable[[Any], Mapping[str, Any]]) -> Graph:
    """A graph whose nodes run one after another, each named after its function."""
    from langgraph.graph import StateGraph

    graph: StateGraph[Any, Any, Any, Any] = StateGraph(state)
    graph.add_sequence([(step.__name__, step) for step in steps])  # type: ignore[arg-type]
    return graph.set_entry_point(steps[0].__name__).compile()
