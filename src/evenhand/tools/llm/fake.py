"""A scriptable provider, for tests."""

import json
import threading
from collections.abc import Callable, Mapping
from typing import Any

from evenhand.tools.llm.protocol import Call, Completion, ImageLimits

Scripted = str | Mapping[str, Any] | Completion | Exception | Callable[[Call], Any]


class FakeProvider:
    """Gives its replies in order, then empty ones. Results that it took part in are marked `mock_mode`.

    A reply is a string, a dict (completed with empty values for the fields it leaves out), an exception to raise, or a
    function of the call that returns one of those. A keyword scripts the prompt of that name alone, with one reply for
    every call or a list to go through. `calls` records what was sent.
    """

    name = model = "fake"
    is_fake = True
    image_limits = ImageLimits()

    def __init__(self, *replies: Scripted, trusted: bool = False, **by_prompt: Scripted | list[Scripted]) -> None:
        self.trusted = trusted
        self.calls: list[Call] = []
        self._replies = list(replies)
        self._by_prompt = {name: list(own) if isinstance(own, list) else own for name, own in by_prompt.items()}
        self._lock = threading.Lock()

    def complete(self, call: Call) -> Completion:
        with self._lock:
            self.calls.append(call)
            script = self._by_prompt.get(call.prompt, self._replies)
            reply = (script.pop(0) if script else {}) if isinstance(script, list) else script
        if callable(reply):
            reply = reply(call)
        if isinstance(reply, Exception):
            raise reply
        if isinstance(reply, Mapping):
            reply = json.dumps(completed(reply, call.schema or {}), ensure_ascii=False)
        return reply if isinstance(reply, Completion) else Completion(reply)


def completed(given: Any, schema: Mapping[str, Any], root: Mapping[str, Any] | None = None) -> Any:
    """`given`, with what the schema requires and it lacks: nothing found, and full marks."""
    root = root or schema
    if "$ref" in schema:
        return completed(given, root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    if "properties" in schema and isinstance(given, Mapping | None):
        known = given or {}
        names = [name for name in schema["properties"] if name in known or name in schema.get("required", ())]
        return {**known, **{name: completed(known.get(name), schema["properties"][name], root) for name in names}}
    if "items" in schema and isinstance(given, list):
        return [completed(item, schema["items"], root) for item in given]
    if given is not None:
        return given
    highest = schema.get("maximum", 0)
    empty = {"string": "", "array": [], "object": {}, "boolean": False, "integer": highest, "number": highest}
    return schema["enum"][0] if "enum" in schema else empty.get(schema.get("type", ""))
