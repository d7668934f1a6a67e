"""Turns a model's text into a validated value."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast, get_origin

import json_repair
from pydantic import BaseModel, ValidationError

from evenhand.core.errors import describe
from evenhand.tools.llm.protocol import Completion

Reply = TypeVar("Reply")

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_COMPLAINT = 300


class BadReplyError(Exception):
    """The message says what is wrong, and quotes nothing."""


def parse(completion: Completion, shape: type[Reply], restore: Callable[[str], str]) -> Reply:
    if completion.finish == "refusal":
        raise BadReplyError("the model refused")
    if completion.finish == "length":
        raise BadReplyError("the reply was cut off")
    text = _THINKING.sub("", completion.text).strip()
    if not text:
        raise BadReplyError("the reply was empty")

    def mend(string: str) -> str:
        return restore(_LONE_SURROGATE.sub("\ufffd", string))

    if not issubclass(shape, BaseModel):
        return cast("Reply", map_strings(_object(text), mend) if shape is dict else mend(text))
    fields = _object(text)
    for name, field in shape.model_fields.items():
        if get_origin(field.annotation) is list and isinstance(fields.get(name), str):
            fields[name] = json_repair.loads(fields[name])
    try:
        return cast("Reply", shape.model_validate(map_strings(fields, mend)))
    except ValidationError as error:
        raise BadReplyError(f"the reply does not fit the schema ({describe(error)[:_LONGEST_COMPLAINT]})") from error


def _object(text: str) -> dict[str, Any]:
    body = text[max(0, text.find("{")) : text.rfind("}") + 1]
    try:
        value = json.loads(body, strict=False)
    except (ValueError, RecursionError):
        # Repair would close an unfinished list, and so pass off half of the findings as all of them.
        if body.count("{") != body.count("}") or body.count("[") != body.count("]"):
            raise BadReplyError("the reply was cut off") from None
        try:
            value = json_repair.loads(body)
        except (ValueError, RecursionError):
            value = None
    if not isinstance(value, dict):
        raise BadReplyError("the reply is not a JSON object")
    return value


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    """A copy of a JSON value with each string changed, in order. Keys stay."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, Mapping):
        return {key: map_strings(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [map_strings(item, change) for item in value]
    if value is None or isinstance(value, bool | int | float):
        return value
    raise TypeError(f"a {type(value).__name__} cannot be masked: give JSON values")
