"""A server on loopback that takes OTLP traces and keeps prompts as Opik does."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest


@dataclass
class Received:
    name: str
    id: bytes
    parent: bytes
    trace: str
    failed: bool
    start: int
    end: int
    attributes: dict

    def json(self, name):
        return json.loads(self.attributes[name])


class Loopback(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.spans, self.prompts = [], [], {}
        self.status = 200
        self.answering = threading.Event()
        self.answering.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    @property
    def everything(self):
        return b"".join(body for *_, body in self.requests)

    def span(self, name):
        return next(span for span in self.spans if span.name == name)

    def answer(self, path, body):
        if path.endswith("/v1/traces"):
            for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
                self.spans += [_received(span) for scope in resource.scope_spans for span in scope.spans]
            return 200, b""
        if not path.startswith("/api/v1/private/prompts/versions"):
            return 200, b"<html>Opik's own pages</html>"
        request = json.loads(body)
        versions = self.prompts.setdefault(request["name"], [])
        if not path.endswith("/retrieve"):
            versions.append(request["version"]["template"])
        if not versions:
            return 404, b'{"errors": ["Prompt not found"]}'
        return 200, json.dumps({"id": "an-id", "commit": f"{len(versions):08}", "template": versions[-1]}).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, self.headers, body))
        self.server.answering.wait()
        status, reply = self.server.answer(self.path, body) if self.server.status == 200 else (self.server.status, b"")
        self.send_response(status)
        self.send_header("Content-Type", "application/json" if reply.startswith(b"{") else "text/html")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


def _received(span):
    attributes = {attribute.key: _value(attribute.value) for attribute in span.attributes}
    times = span.start_time_unix_nano, span.end_time_unix_nano
    failed = span.status.code == span.status.STATUS_CODE_ERROR
    return Received(span.name, span.span_id, span.parent_span_id, span.trace_id.hex(), failed, *times, attributes)


def _value(value):
    kind = value.WhichOneof("value")
    return [*map(_value, value.array_value.values)] if kind == "array_value" else getattr(value, kind)
