"""A loopback server that speaks the wire formats of OpenAI, Anthropic, Gemini, Mistral and Ollama.

with MockServer({"findings": []}, Fail(503)) as server:
    engine = make_engine(**server.settings("gemini"))
    ...
    assert "Durand" not in server.sent
"""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROVIDERS = ("openai", "anthropic", "gemini", "mistral", "ollama")
KEY = "key-for-tests"
INPUT_TOKENS, OUTPUT_TOKENS = 30, 12


@dataclass
class Say:
    text: str
    finish: str = "stop"  # or "length", "refusal"


@dataclass
class Fail:
    status: int
    wait: float | None = None
    message: str = "Something went wrong."


@dataclass
class Raw:
    body: bytes
    content_type: str = "text/html"


class Hang:
    pass


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    at: float


class MockServer:
    """Gives its steps in order and then repeats the last. A step is one of the classes above, a string, a dict to
    send as JSON, or a function of the `Request` that returns a step."""

    def __init__(self, *steps):
        self.script(*steps)
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.mock = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, *steps):
        self._steps, self.requests = list(steps), []

    def settings(self, provider):
        url = f"{self.url}/v1" if provider == "openai" else self.url
        return {"llm_provider": provider, "llm_base_url": url, "llm_api_key": KEY}

    @property
    def sent(self):
        """Everything that was received, as one string."""
        return json.dumps([[r.path, r.headers, r.body] for r in self.requests], ensure_ascii=False)

    def step_for(self, request):
        with self._lock:
            self.requests.append(request)
            step = self._steps.pop(0) if self._steps[1:] else self._steps[0]
        step = step(request) if callable(step) else step
        if isinstance(step, Hang):
            self._closing.wait()
        return Say(json.dumps(step)) if isinstance(step, dict) else Say(step) if isinstance(step, str) else step


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): v for name, v in self.headers.items()}, body, time.monotonic())
        step = self.server.mock.step_for(request)
        wire = _wire_of(request)
        if isinstance(step, Raw):
            self._send(200, step.body, {"Content-Type": step.content_type})
        elif isinstance(step, Fail):
            error, headers = _error(wire, step)
            self._send(step.status, json.dumps(error).encode(), headers)
        elif isinstance(step, Say):
            reply = {"anthropic": _anthropic, "gemini": _gemini}.get(wire, _chat)(step, body, wire)
            self._send(200, json.dumps(reply).encode(), {})

    def _send(self, status, body, headers):
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in ({"Content-Type": "application/json", "Content-Length": len(body)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def _wire_of(request):
    if "/v1/messages" in request.path:
        return "anthropic"
    if ":generateContent" in request.path:
        return "gemini"
    if "mistral" in request.body["model"]:
        return "mistral"
    return "ollama" if ":" in request.body["model"] else "openai"


def _error(wire, fail):
    waiting = fail.wait is not None
    if wire == "gemini":
        details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{fail.wait}s"}] * waiting
        status = "RESOURCE_EXHAUSTED" if fail.status == 429 else "UNAVAILABLE"
        return {"error": {"code": fail.status, "message": fail.message, "status": status, "details": details}}, {}
    kind = "rate_limit_error" if fail.status == 429 else "api_error"
    body = {
        "openai": {"error": {"message": fail.message, "type": kind, "code": None}},
        "anthropic": {"type": "error", "error": {"type": kind, "message": fail.message}},
        "mistral": {"object": "error", "message": fail.message, "type": kind},
        "ollama": {"error": {"message": fail.message, "type": "api_error"}},
    }[wire]
    if not waiting:
        return body, {}
    return body, {"retry-after-ms": round(fail.wait * 1000)} if wire == "openai" else {"retry-after": round(fail.wait)}


def _chat(say, body, wire):
    message, finish = {"role": "assistant", "content": say.text}, say.finish
    if finish == "refusal":  # Only OpenAI has a field for it: the others refuse in prose.
        message, finish = message | ({"content": None, "refusal": say.text} if wire == "openai" else {}), "stop"
    elif body.get("tools"):
        function = {"name": body["tools"][0]["function"]["name"], "arguments": say.text}
        message |= {"content": "", "tool_calls": [{"id": "call00001", "type": "function", "function": function}]}
        finish = "tool_calls" if finish == "stop" else finish
    return {
        "id": "chat-1",
        "object": "chat.completion",
        "created": 1_800_000_000,
        "model": body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": INPUT_TOKENS,
            "completion_tokens": OUTPUT_TOKENS,
            "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
        },
    }


def _anthropic(say, body, _):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": [{"type": "text", "text": say.text}],
        "stop_reason": {"stop": "end_turn", "length": "max_tokens", "refusal": "refusal"}[say.finish],
        "stop_sequence": None,
        "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
    }


def _gemini(say, *_):
    candidate = {"finishReason": {"stop": "STOP", "length": "MAX_TOKENS", "refusal": "SAFETY"}[say.finish]}
    if say.finish != "refusal":
        candidate["content"] = {"role": "model", "parts": [{"text": say.text}]}
    return {
        "candidates": [candidate],
        "usageMetadata": {
            "promptTokenCount": INPUT_TOKENS,
            "candidatesTokenCount": OUTPUT_TOKENS,
            "totalTokenCount": INPUT_TOKENS + OUTPUT_TOKENS,
        },
    }
