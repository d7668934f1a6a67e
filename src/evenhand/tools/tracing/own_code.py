"""Tracing for users' own functions."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache, wraps
from typing import Any, TypeVar, cast

from evenhand.tools.registry import create_tool_registry
from evenhand.tools.tracing.tracer import OpenSpan, Tracer

Function = TypeVar("Function", bound=Callable[..., Any])

_NOT_INPUT = ("self", "cls", "provider", "system_prompt")


def get_tracer(*, force_new: bool = False) -> Tracer:
    """The process's tracer, set up by the environment. `force_new` reads the environment again."""
    if force_new:
        _shared.cache_clear()
    return _shared()


@cache
def _shared() -> Tracer:
    return create_tool_registry().tracing


def trace_feature(feature_name: str, agent_name: str | None = None) -> Callable[[Function], Function]:
    """Traces each call of a function or coroutine: its arguments, and its result or error."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)

        def span(args: Sequence[Any], kwargs: Mapping[str, Any]) -> AbstractContextManager[OpenSpan]:
            tracer = get_tracer()
            given = _arguments(signature, args, kwargs) if tracer.enabled else None
            return tracer.span(feature_name, given, tags=filter(None, [agent_name, feature_name]))

        @wraps(function)
        async def traced_coroutine(*args: Any, **kwargs: Any) -> Any:
            with span(args, kwargs) as opened:
                opened.update(output=(result := await function(*args, **kwargs)))
                return result

        @wraps(function)
        def traced(*args: Any, **kwargs: Any) -> Any:
            with span(args, kwargs) as opened:
                opened.update(output=(result := function(*args, **kwargs)))
                return result

        return cast("Function", traced_coroutine if inspect.iscoroutinefunction(function) else traced)

    return decorate


def _arguments(signature: inspect.Signature, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    positional = [p.name for p in signature.parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD]
    given = {**dict(zip(positional, args, strict=False)), **kwargs}
    if rest := args[len(positional) :]:
        given["args"] = rest
    return {name: value for name, value in given.items() if name not in _NOT_INPUT}
