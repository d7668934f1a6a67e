"""The life of `evenhand serve`: check, listen, load, and drain."""

import logging
import signal
import socket
import threading
from contextlib import closing

import uvicorn

from evenhand.api import Evenhand
from evenhand.core.errors import ConfigurationError
from evenhand.core.settings import Settings
from evenhand.jobs.chunks import ChunkRunner
from evenhand.jobs.worker import Worker
from evenhand.server.access import needs_keys
from evenhand.server.app import create_app
from evenhand.server.service import Service
from evenhand.store import keys
from evenhand.store.database import Database
from evenhand.store.migrate import open_database

_BACKLOG = 2048
# Longer than proxies and clients keep an idle connection, so that it is never closed just as they reuse it.
_KEEP_ALIVE_SECONDS = 75
_LARGEST_SOCKET_MESSAGE = 4096

logger = logging.getLogger(__name__)


def serve(engine: Evenhand, *, with_worker: bool = True) -> None:
    """Returns once a signal or the shutdown route has stopped it."""
    settings = engine.settings
    with closing(open_database(settings)) as database:
        _check_keys(settings, database)
        with _listen(settings) as listener:
            service = Service(engine, database)
            server = _server(service)
            runner = ChunkRunner(engine, database, service.gatherer.give_way)
            with closing(service.gatherer), Worker(runner, service.new_work, takes_jobs=with_worker):
                threading.Thread(target=_load, args=(service, _address(listener)), daemon=True).start()
                server.run([listener])


def _check_keys(settings: Settings, database: Database) -> None:
    with database.read() as session:
        if needs_keys(settings) and all(key.revoked_at for key in keys.everyone(session)):
            raise ConfigurationError(
                "a server that others can reach needs keys, and there is none: run `evenhand keys create NAME`"
            )


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise ConfigurationError(f"cannot listen on {settings.host}, port {settings.port}: {error.strerror}") from error
    # Accepted connections inherit it. Without it a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _server(service: Service) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(service),
        access_log=False,
        backlog=_BACKLOG,
        lifespan="off",
        log_config=None,
        server_header=False,
        timeout_graceful_shutdown=service.settings.drain_seconds,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        ws_max_size=_LARGEST_SOCKET_MESSAGE,
    )
    server = uvicorn.Server(config)

    def shut_down(*_: object) -> None:
        server.should_exit = True

    service.shut_down = shut_down
    # uvicorn raises the signal again once it has stopped, which would otherwise kill the jobs that are draining.
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, shut_down)
    return server


def _load(service: Service, address: str) -> None:
    logger.info("Listening at %s", address)
    try:
        service.load()
    except Exception:
        logger.exception("The tools could not be loaded")
    else:
        logger.info("Ready at %s", address)
