"""Turns each failure into a status, in the shape that the caller's client expects."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException as AnyHTTPException
from starlette.requests import HTTPConnection

from evenhand.core.errors import CharterError, InputError, ToolUnavailableError, describe
from evenhand.store.database import StoreUnavailableError

PERSPECTIVE_PATH = "/v1alpha1/comments:analyze"
MODERATIONS_PATH = "/v1/moderations"

_MOST_FAULTS = 20
_GOOGLE_STATUSES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
}
_OPENAI_CODES = {401: "invalid_api_key", 429: "rate_limit_exceeded"}

logger = logging.getLogger(__name__)


class Fault(BaseModel):
    loc: list[str | int]
    msg: str
    type: str


class Problem(BaseModel):
    detail: str | list[Fault]


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request is refused. A 429 has `Retry-After`."},
    503: {"model": Problem, "description": "The database or a tool is unavailable."},
}


class BusyError(HTTPException):
    def __init__(self, reason: str, seconds: int) -> None:
        super().__init__(429, reason, {"Retry-After": str(min(max(seconds, 1), 60))})


class ConflictError(Exception):
    """A 409 whose body says more than its `detail`."""

    def __init__(self, body: BaseModel) -> None:
        self.body = body


class ProviderNotEnabledError(InputError):
    """Forseti's routes answer it with 400."""


class PerspectiveError(HTTPException):
    def __init__(self, error_type: str, message: str, **details: Any) -> None:
        super().__init__(400, message)
        self.details = {"errorType": error_type, **details}


def handle_errors(app: FastAPI) -> None:
    kinds = (AnyHTTPException, RequestValidationError, InputError, CharterError, ConflictError)
    for kind in (*kinds, StoreUnavailableError, ToolUnavailableError):
        app.add_exception_handler(kind, _answer)


def refusal(
    path: str,
    status: int,
    detail: str | list[Fault],
    headers: Mapping[str, str] | None = None,
    details: Mapping[str, Any] | None = None,
) -> JSONResponse:
    if path not in (PERSPECTIVE_PATH, MODERATIONS_PATH):
        return JSONResponse(Problem(detail=detail).model_dump(), status, headers)
    status = 400 if status == 422 else status
    message = detail if isinstance(detail, str) else "; ".join(f"{'.'.join(map(str, f.loc))}: {f.msg}" for f in detail)
    error: dict[str, Any]
    if path == MODERATIONS_PATH:
        kind = "server_error" if status >= 500 else "invalid_request_error"
        error = {"message": message, "type": kind, "param": None, "code": _OPENAI_CODES.get(status)}
    else:
        error = {"code": status, "message": message, "status": _GOOGLE_STATUSES.get(status, "INVALID_ARGUMENT")}
        if status == 400:
            kind = "type.googleapis.com/google.commentanalyzer.v1alpha1.Error"
            error["details"] = [{"@type": kind, **(details or {"errorType": "INVALID_REQUEST"})}]
    return JSONResponse({"error": error}, status, headers)


async def _answer(request: HTTPConnection, error: Exception) -> JSONResponse:
    path = request.scope["path"]
    if isinstance(error, AnyHTTPException):
        return refusal(path, error.status_code, error.detail, error.headers, getattr(error, "details", None))
    if isinstance(error, ConflictError):
        return JSONResponse(error.body.model_dump(mode="json"), 409)
    if isinstance(error, RequestValidationError):
        # FastAPI's own answer sends the whole input back.
        return refusal(path, 422, [Fault.model_validate(fault) for fault in error.errors()[:_MOST_FAULTS]])
    if isinstance(error, StoreUnavailableError | ToolUnavailableError):
        logger.warning("%s", error)
        part = "the database" if isinstance(error, StoreUnavailableError) else "a tool"
        return refusal(path, 503, f"{part} is unavailable: the server's log says why", {"Retry-After": "5"})
    forseti = isinstance(error, ProviderNotEnabledError) and path.startswith("/api/")
    return refusal(path, 400 if forseti else 422, describe(error))
