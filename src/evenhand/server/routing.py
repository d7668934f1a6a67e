"""What routes are built from: a router that admits callers, and their common parameters."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, HTTPException, Query, Request, Response, params
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from evenhand.server.access import Caller
from evenhand.server.bodies import BoundedRequest
from evenhand.server.errors import PROBLEMS
from evenhand.server.service import Service
from evenhand.store.models import Role

_BEARER = HTTPBearer(scheme_name="key", description="From `evenhand keys create`. None on loopback.", auto_error=False)


class _KeyedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        takes_file = bool(self.body_field and isinstance(self.body_field.field_info, params.Form))

        async def admit_then_handle(request: Request) -> Response:
            # Not a dependency: those run after the body is read, and a stranger's is not worth reading.
            service: Service = request.app.state.service
            await service.access.admit(request)
            return await handle(BoundedRequest(request, service.settings, takes_file=takes_file))

        return admit_then_handle


def keyed_router(tag: str, prefix: str = "", problems: dict[int | str, dict[str, Any]] = PROBLEMS) -> APIRouter:
    """Its routes need a key where the server does, count against its rate, and have bounded bodies."""
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=_KeyedRoute,
        dependencies=[Depends(_BEARER)],
        responses=problems,
        # Many of Perspective's callers send no Content-Type. The check on Origin is what keeps web pages out.
        strict_content_type=False,
    )


async def _service(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


def _at_least(role: Role) -> Any:
    async def caller(request: Request) -> Caller:
        admitted: Caller = request.state.caller
        if not admitted.has(role):
            raise HTTPException(403, f"that needs a key with the role {role}")
        return admitted

    return Depends(caller)


Served = Annotated[Service, Depends(_service)]
Client = Annotated[Caller, _at_least("client")]
Moderator = Annotated[Caller, _at_least("moderator")]
Admin = Annotated[Caller, _at_least("admin")]

Offset = Annotated[int, Query(ge=0, le=1_000_000_000)]
Limit = Annotated[int, Query(ge=1, le=1000)]
IdempotencyKey = Annotated[
    str | None,
    Header(alias="Idempotency-Key", min_length=1, max_length=255, description="Makes a retry return the first answer."),
]
