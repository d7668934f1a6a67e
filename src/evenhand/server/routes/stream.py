"""The WebSocket. It reads the store, so it works whichever process runs the job, and as often as it is asked."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool

from evenhand.core.events import Event
from evenhand.jobs.review import LAST_EVENTS
from evenhand.server.lookup import find_run
from evenhand.server.routing import Served
from evenhand.server.timeline import events_of, failure
from evenhand.store.database import StoreUnavailableError

_SHORTEST_PAUSE = 0.03
_LONGEST_PAUSE = 0.5

router = APIRouter()


@router.websocket("/v1/stream/{run_id}")
async def stream(run_id: str, socket: WebSocket, service: Served) -> None:
    caller = await service.access.admit(socket)
    cursor = 0

    def news() -> list[Event]:
        nonlocal cursor
        with service.database.read() as session:
            events, cursor = events_of(session, find_run(session, caller, run_id), cursor)
        return events

    def later_news() -> list[Event]:
        try:
            return news()
        except StoreUnavailableError:
            return []
        except HTTPException:
            return [Event(run_id=run_id, timestamp=time.time(), **failure("Deleted", "the run was deleted"))]

    events = await run_in_threadpool(news)  # Before accepting, so that an unknown id is refused with 404.
    await socket.accept()
    gone = asyncio.create_task(_departure(socket))
    pause = _SHORTEST_PAUSE
    with suppress(WebSocketDisconnect):
        while not gone.done():
            for event in events:
                await socket.send_text(event.model_dump_json())
            if events and events[-1].event in LAST_EVENTS:
                await socket.close()
                break
            pause = _SHORTEST_PAUSE if events else min(1.3 * pause, _LONGEST_PAUSE)
            await asyncio.wait([gone], timeout=pause)
            events = await run_in_threadpool(later_news)
    gone.cancel()


async def _departure(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
