"""Perspective's bodies, and the discovery document that Google's clients build themselves from."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from evenhand.server.errors import PERSPECTIVE_PATH

VERSION = "v1alpha1"


class _Camel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True)


class TextEntry(_Camel):
    text: str = ""
    type: Literal["PLAIN_TEXT", "TEXT_TYPE_UNSPECIFIED"] | None = None


class AttributeParameters(_Camel):
    score_type: Literal["PROBABILITY", "SCORE_TYPE_UNSPECIFIED"] | None = None
    score_threshold: float | None = None


class AnalyzeCommentRequest(_Camel):
    comment: TextEntry = Field(default_factory=TextEntry)
    requested_attributes: dict[str, AttributeParameters | None] = Field(default_factory=dict)
    languages: list[str] | str | None = None
    span_annotations: bool | None = None
    drop_unsupported_attributes: bool | None = None
    client_token: str | None = None


class Score(_Camel):
    value: float
    type: Literal["PROBABILITY"] = "PROBABILITY"


class SpanScore(_Camel):
    """In UTF-16 units."""

    begin: int
    end: int
    score: Score


class AttributeScores(_Camel):
    summary_score: Score | None = None
    span_scores: list[SpanScore] | None = None


class AnalyzeCommentResponse(_Camel):
    attribute_scores: dict[str, AttributeScores]
    languages: list[str]
    detected_languages: list[str]
    client_token: str | None = None


class GoogleError(BaseModel):
    code: int
    message: str
    status: str
    details: list[dict[str, Any]] | None = None


class GoogleProblem(BaseModel):
    error: GoogleError


def discovery_document(root_url: str) -> dict[str, Any]:
    models = (AnalyzeCommentRequest, AnalyzeCommentResponse)
    analyze = {
        "id": "commentanalyzer.comments.analyze",
        "description": "Scores a comment.",
        "path": PERSPECTIVE_PATH.lstrip("/"),
        "httpMethod": "POST",
        "parameters": {},
        "parameterOrder": [],
        "request": {"$ref": AnalyzeCommentRequest.__name__},
        "response": {"$ref": AnalyzeCommentResponse.__name__},
    }
    return {
        "kind": "discovery#restDescription",
        "discoveryVersion": "v1",
        "id": f"commentanalyzer:{VERSION}",
        "name": "commentanalyzer",
        "version": VERSION,
        "title": "Evenhand, for callers of the Perspective API",
        "protocol": "rest",
        "rootUrl": root_url,
        "baseUrl": root_url,
        "servicePath": "",
        "parameters": {name: {"type": "string", "location": "query"} for name in ("key", "alt", "fields", "quotaUser")},
        "schemas": {model.__name__: _schema(model) for model in models},
        "resources": {"comments": {"methods": {"analyze": analyze}}},
    }


def _schema(model: type[BaseModel]) -> dict[str, Any]:
    properties = {field.alias: {"type": "any"} for field in model.model_fields.values()}
    return {"id": model.__name__, "type": "object", "properties": properties}
