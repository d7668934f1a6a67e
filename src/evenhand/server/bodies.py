"""Reads a request's body within the limits."""

import json
import re
from collections.abc import AsyncGenerator
from typing import Any, NoReturn

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from evenhand.core.settings import Settings
from evenhand.server.submission import check_size

MOST_NESTING = 32

_SMALL_BYTES = 65_536
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class BoundedRequest(Request):
    def __init__(self, request: Request, settings: Settings, *, takes_file: bool) -> None:
        super().__init__(request.scope, request.receive)
        self._settings = settings
        self._setting = "max_upload_bytes" if takes_file else "max_body_bytes"
        self._limit: int = getattr(settings, self._setting)

    async def stream(self) -> AsyncGenerator[bytes, None]:
        self._check(int(self.headers.get("content-length", 0)))
        received = 0
        async for chunk in super().stream():
            received += len(chunk)
            self._check(received)
            yield chunk

    async def json(self) -> Any:
        body = await self.body()
        return parse_json(body) if len(body) < _SMALL_BYTES else await run_in_threadpool(self._parse_large, body)

    def _parse_large(self, body: bytes) -> Any:
        parsed = parse_json(body)
        # Before validation, which would make an object of each of a million empty items.
        for items in parsed.values() if isinstance(parsed, dict) else ():
            if isinstance(items, list):
                check_size(len(items), self._settings)
        return parsed

    def _check(self, size: int) -> None:
        if size > self._limit:
            variable = f"EVENHAND_{self._setting.upper()}"
            raise HTTPException(413, f"the request is over the limit of {self._limit:,} bytes ({variable})")


def parse_json(source: bytes | str) -> Any:
    try:
        return _mended(json.loads(source, parse_constant=_not_a_number), MOST_NESTING)
    except RecursionError:
        raise HTTPException(422, f"the JSON is nested more than {MOST_NESTING} deep") from None
    except UnicodeDecodeError:
        raise HTTPException(422, "the JSON is not in UTF-8") from None
    except ValueError as error:
        raise HTTPException(422, f"that is not valid JSON: {error}") from None


def _mended(value: Any, depth: int) -> Any:
    """JavaScript can cut an emoji in half. The half is replaced, so offsets do not move."""
    if isinstance(value, str):
        return value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)
    if not isinstance(value, dict | list):
        return value
    if not depth:
        raise RecursionError
    if isinstance(value, list):
        return [_mended(item, depth - 1) for item in value]
    return {_mended(key, 0): _mended(item, depth - 1) for key, item in value.items()}


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number")
