"""Settings of the HTTP service, its store and its workers."""

import json
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import NoDecode

from evenhand.core.settings.base import Section, variables

_MEBIBYTE = 1_048_576


def _split(value: object) -> object:
    if not isinstance(value, str):
        return value
    return json.loads(value) if value.lstrip().startswith("[") else value.replace(",", " ").split()


Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
"""In a variable: separated by commas, or a JSON array."""

LogLevel = Annotated[
    Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(lambda level: str(level).upper())
]


class ServerSettings(Section):
    host: str = Field(default="127.0.0.1", validation_alias=variables("host", "FAIRSENSE_API_HOST"))
    """The address to listen on. Any but loopback needs keys."""

    port: int = Field(default=8000, ge=0, le=65535, validation_alias=variables("port", "FAIRSENSE_API_PORT"))
    """The port to listen on; 0 takes a free one."""

    reload: bool = Field(default=False, validation_alias=variables("reload", "FAIRSENSE_API_RELOAD"))
    """Restart the server when Evenhand's code or the charter file changes, for development."""

    require_keys: bool = False
    """Ask for a key on loopback too. Set it behind a reverse proxy."""

    allowed_hosts: Names = ()
    """The public names of the server. With any, other names in `Host` are refused and keys are required."""

    cors_origins: Names = Field(default=(), validation_alias=variables("cors_origins", "FAIRSENSE_API_CORS_ORIGINS"))
    """Other sites whose pages may call the server. `*` counts only where keys are required."""

    allowed_options: Names = ()
    """Options of other packages' features that a request may set."""

    enable_shutdown_endpoint: bool = Field(
        default=False, validation_alias=variables("enable_shutdown_endpoint", "FAIRSENSE_API_ENABLE_SHUTDOWN_ENDPOINT")
    )
    """Let `POST /v1/shutdown` stop the server."""

    shutdown_token: SecretStr | None = Field(
        default=None, validation_alias=variables("shutdown_token", "FAIRSENSE_API_SHUTDOWN_TOKEN")
    )
    """What that request must give in `X-Shutdown-Token`."""

    disable_eager_loading: bool = Field(
        default=False, validation_alias=variables("disable_eager_loading", "FAIRSENSE_DISABLE_EAGER_LOADING")
    )
    """Report ready at once, and load each tool on first use."""

    log_level: LogLevel = Field(default="INFO", validation_alias=variables("log_level", "FAIRSENSE_LOG_LEVEL"))
    """How much the server and workers log. INFO gives a line for each request."""

    database_url: SecretStr | None = None
    """A `postgresql://` or `sqlite:///` URL. By default, SQLite in the data folder."""

    retention_days: float = Field(default=210, ge=0, le=36_500)
    """How long a finished run or batch is kept; 0 keeps it until it is deleted."""

    max_body_bytes: int = Field(default=16 * _MEBIBYTE, gt=0)
    """The largest JSON request."""

    max_upload_bytes: int = Field(default=50 * _MEBIBYTE, gt=0)
    """The largest request that carries a file."""

    max_batch_items: int = Field(default=100_000, gt=0)
    """The most documents in one batch."""

    max_waiting_requests: int = Field(default=512, gt=0)
    """The most documents of direct requests that one server holds at once. Beyond it, 429."""

    max_queued_items: int = Field(default=500_000, gt=0)
    """The most documents that wait in all batches together. Beyond it, 429."""

    worker_timeout_seconds: float = Field(default=30, ge=1)
    """How long a worker may stay silent before others take its jobs over."""

    drain_seconds: int = Field(default=25, ge=1)
    """How long work in progress may take to finish after SIGTERM."""
