"""Who is calling, and whether they may."""

import math
import time
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from typing import get_args

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.requests import HTTPConnection

from evenhand.core.settings import Settings
from evenhand.server.errors import BusyError
from evenhand.store import keys
from evenhand.store.database import Database
from evenhand.store.models import Role

_ROLES: tuple[Role, ...] = get_args(Role)
_REMEMBER_SECONDS = 1
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")


@dataclass(frozen=True)
class Caller:
    id: str
    """The key's id; empty without a key."""
    name: str
    role: Role
    rate_limit: int = 0

    def has(self, role: Role) -> bool:
        return _ROLES.index(self.role) >= _ROLES.index(role)

    def sees(self, owner: str) -> bool:
        return owner == self.id or self.has("moderator")

    def may_change(self, owner: str) -> bool:
        return owner == self.id or self.has("admin")

    def check_may_change(self, owner: str) -> None:
        if not self.may_change(owner):
            raise HTTPException(403, "only its owner or an admin may do that")


LOCAL = Caller("", "local", "admin")


@lru_cache(maxsize=16)
def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def needs_keys(settings: Settings) -> bool:
    return settings.require_keys or bool(settings.allowed_hosts) or not is_loopback(settings.host)


class Access:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.needs_keys = needs_keys(settings)
        self._database = database
        self._known: dict[str, tuple[float, Caller]] = {}
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    async def admit(self, connection: HTTPConnection) -> Caller:
        secret = _secret(connection)
        # OpenAI's and Google's clients insist on a key, so on loopback one that is not ours is passed over.
        if secret.startswith(keys.PREFIX):
            caller = await self._holder(secret)
            self._count(caller)
        elif self.needs_keys or any(header in connection.headers for header in _PROXY_HEADERS):
            raise _unknown("a key is needed: send `Authorization: Bearer KEY` (see `evenhand keys create`)")
        else:
            caller = LOCAL
        connection.state.caller = caller
        return caller

    async def _holder(self, secret: str) -> Caller:
        digest = keys.digest(secret)
        until, caller = self._known.get(digest, (0.0, None))
        if caller is None or time.monotonic() > until:
            caller = await run_in_threadpool(self._look_up, secret)
            self._known[digest] = time.monotonic() + _REMEMBER_SECONDS, caller
        return caller

    def _look_up(self, secret: str) -> Caller:
        with self._database.read() as session:
            if key := keys.find(session, secret):
                return Caller(key.id, key.name, key.role, key.rate_limit)
        raise _unknown("that key is unknown or revoked")

    def _count(self, caller: Caller) -> None:
        limit = RateLimitItemPerMinute(caller.rate_limit)
        if caller.rate_limit and not self._limiter.hit(limit, caller.id):
            wait = self._limiter.get_window_stats(limit, caller.id).reset_time - time.time()
            raise BusyError(f"this key is limited to {caller.rate_limit} requests a minute", math.ceil(wait))


def _secret(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return connection.headers.get("x-goog-api-key") or connection.query_params.get("key", "")


def _unknown(reason: str) -> HTTPException:
    return HTTPException(401, reason, {"WWW-Authenticate": "Bearer"})
