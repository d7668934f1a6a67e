"""A MkDocs hook: writes the server's routes and bodies, from its OpenAPI document, in place of a marker."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from evenhand.server.app import openapi_document

Schema = dict[str, Any]

_MARKER = "<!-- OpenAPI -->"


def on_page_markdown(markdown: str, **_: object) -> str:
    if _MARKER not in markdown:
        return markdown
    document = openapi_document()
    parts = [*_routes(document["paths"]), "## Bodies", *_bodies(document["components"]["schemas"])]
    return markdown.replace(_MARKER, "\n\n".join(filter(None, parts)))


def _routes(paths: Schema) -> Iterator[str]:
    by_tag = defaultdict(list)
    for path, operations in paths.items():
        for method, operation in operations.items():
            by_tag[operation["tags"][0]].append((f"{method.upper()} {path}", operation))
    for tag, routes in by_tag.items():
        yield f"## {tag[0].upper()}{tag[1:]}"
        for route, operation in routes:
            yield f"### `{route}`"
            yield operation.get("description", "")
            yield " ".join(_exchange(operation))
            yield _table(
                (each["name"], each["schema"] | {"description": each.get("description", "")}, each["required"])
                for each in operation.get("parameters", ())
                if each["in"] != "path"
            )


def _exchange(operation: Schema) -> Iterator[str]:
    for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
        yield f"Takes {_type(body['schema'])}, as `{media_type}`."
    for status, response in operation["responses"].items():
        if status.startswith("2"):
            schema = response.get("content", {}).get("application/json", {}).get("schema")
            yield f"Answers {status} with {_type(schema)}." if schema else f"Answers {status}."


def _bodies(schemas: Schema) -> Iterator[str]:
    for name, schema in schemas.items():
        yield f"#### `{name}`"
        yield schema.get("description", "")
        required = schema.get("required", ())
        fields = _table((field, about, field in required) for field, about in schema.get("properties", {}).items())
        yield fields or _type(schema)


def _table(fields: Iterable[tuple[str, Schema, bool]]) -> str:
    rows = []
    for name, schema, required in fields:
        default = "" if schema.get("default") in (None, "") else _literal(schema["default"])
        meaning = " ".join(schema.get("description", "").split())
        rows.append(f"| `{name}` | {_type(schema)} | {'required' if required else default} | {meaning} |")
    return "\n".join(["| Name | Type | Default | Meaning |", "|---|---|---|---|", *rows]) if rows else ""


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[`{name}`](#{name.lower()})"
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(map(_type, choices))
    if "enum" in schema or "const" in schema:
        return ", ".join(map(_literal, schema.get("enum") or [schema["const"]]))
    if schema.get("items"):
        return f"list of {_type(schema['items'])}"
    values = next(iter(schema.get("patternProperties", {}).values()), schema.get("additionalProperties"))
    if values and isinstance(values, dict):
        return f"object of {_type(values)}"
    return "file" if "contentMediaType" in schema else str(schema.get("type", "any"))


def _literal(value: object) -> str:
    return f"`{json.dumps(value, ensure_ascii=False)}`"
