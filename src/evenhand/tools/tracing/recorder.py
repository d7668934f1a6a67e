"""Turns one run's events into spans: a root for each batch, its phases, their steps, and each tool and model call."""

from collections.abc import Callable, Mapping
from typing import Any

from evenhand.core.events import Event
from evenhand.tools.tracing.span import Span

_MOST_SPANS = 500
_MOST_DOCUMENTS = 20
# Only fields that are named here are traced, so a result's table of personal data never is.
_FACTS = ("status", "verdict", "category", "confidence", "risk_level", "source_language", "target_language")
_PROSE = ("summary", "reasoning", "rewritten", "corrected", "translated", "anonymized_text")
_FINDING = ("type", "severity", "field", "start_char", "end_char", "score")


class Recorder:
    """A subscriber. It only takes notes: masking and sending happen on another thread."""

    def __init__(self, submit: Callable[[list[Span]], None], parent: Span | None) -> None:
        self._submit, self._parent = submit, parent
        self._spans: list[Span] = []
        self._open: dict[str, Span] = {}
        self._phase: Span | None = None

    def __call__(self, event: Event) -> None:
        context = event.context
        if not self._spans:
            self._begin(event)
        match event.event:
            case "phase_transition":
                self._enter(event, context["to_phase"])
            case "tool_call_start":
                self._start(event, context["tool_name"], context["tool_name"], _sizes("in", context["inputs"]))
            case "tool_call_end":
                self._stop(event, context["tool_name"], _sizes("out", context["outputs"]))
            case "llm_call_start":
                self._start(event, context["call_id"], f"chat {context['model']}", _request(context))
            case "llm_call_end":
                self._stop(event, context["call_id"], _usage(context))
            case "refinement_start" if self._phase:
                self._phase.attributes["evenhand.iteration"] = context["iteration_number"]
                self._phase.attributes["evenhand.reason"] = context["reason"]
            case "analysis_complete" | "analysis_error":
                self._finish(event)

    def _begin(self, event: Event) -> None:
        root = Span.under(self._parent, event.context.get("workflow_id", "evenhand"), event.timestamp)
        # Opik shows the batches of one run as a thread.
        root.attributes = {"evenhand.run_id": event.run_id, "thread_id": event.run_id}
        self._spans = [root]

    def _enter(self, event: Event, name: str) -> None:
        if self._phase:
            self._phase.end = event.timestamp
        self._phase = Span.under(self._spans[0], name, event.timestamp)
        self._spans.append(self._phase)

    def _start(self, event: Event, key: str, name: str, attributes: dict[str, Any]) -> None:
        root = self._spans[0]
        if len(self._spans) >= _MOST_SPANS and "gen_ai.request.model" not in attributes:
            root.attributes["evenhand.spans_left_out"] = int(root.attributes.get("evenhand.spans_left_out", 0)) + 1
            return
        step = f"{root.name}."
        steps = [] if name.startswith(step) else [span for span in self._open.values() if span.name.startswith(step)]
        self._open[key] = span = Span.under(steps[-1] if steps else self._phase or root, name, event.timestamp)
        span.attributes = attributes
        self._spans.append(span)

    def _stop(self, event: Event, key: str, attributes: dict[str, Any]) -> None:
        if span := self._open.pop(key, None):
            span.end, span.failed = event.timestamp, event.level == "error"
            span.attributes |= attributes

    def _finish(self, event: Event) -> None:
        spans, root = self._spans, self._spans[0]
        self._spans, self._open, self._phase = [], {}, None
        for span in spans:
            span.end = span.end or event.timestamp
        if event.event == "analysis_error":
            root.failed, root.attributes["error.type"] = True, event.context["error_type"]
            root.contents = [{"error": event.context["error_message"]}]
        elif given := event.context["result"]:
            results = given if isinstance(given, list) else [given]
            root.attributes["evenhand.documents"] = len(results)
            root.attributes["evenhand.tokens_used"] = sum(result["metadata"]["tokens_used"] for result in results)
            versions = results[0]["metadata"]["versions"].items()
            root.attributes |= {f"evenhand.version.{part}": version for part, version in versions if version}
            root.facts = [_facts(result) for result in results[:_MOST_DOCUMENTS]]
            root.contents = [_content(result) for result in results[:_MOST_DOCUMENTS]]
        self._submit(spans)


def _sizes(direction: str, counts: Mapping[str, int]) -> dict[str, Any]:
    return {f"evenhand.{unit}_{direction}": count for unit, count in counts.items()}


def _request(context: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "gen_ai.operation.name": "chat",
        "gen_ai.system": context["provider"],
        "gen_ai.provider.name": context["provider"],
        "gen_ai.request.model": context["model"],
        "gen_ai.request.temperature": context["temperature"],
        "gen_ai.request.max_tokens": context["max_tokens"],
        "evenhand.prompt": context["prompt"],
    }


def _usage(context: Mapping[str, Any]) -> dict[str, Any]:
    return {f"gen_ai.usage.{name}": context[name] for name in ("input_tokens", "output_tokens")}


def _facts(result: Mapping[str, Any]) -> dict[str, Any]:
    findings = [{name: finding[name] for name in _FINDING} for finding in result["findings"][:50]]
    return {**{name: result[name] for name in _FACTS if result.get(name) is not None}, "findings": findings}


def _content(result: Mapping[str, Any]) -> dict[str, Any]:
    output = {name: result[name] for name in (*_PROSE, "errors") if result.get(name)}
    if "anonymized_text" in result:  # Its own masking may have found more than a second one would.
        return {"output": output}
    return {"input": {name: result[name] for name in ("title", "text") if result[name]}, "output": output}
