"""Where Opik is, for traces and for prompts."""

from evenhand.core.settings import Settings

_CLOUD = "https://www.comet.com/opik/api"


def opik_url(settings: Settings) -> str | None:
    if settings.opik_url:
        return str(settings.opik_url).rstrip("/")
    return _CLOUD if settings.opik_api_key else None


def opik_headers(settings: Settings) -> dict[str, str]:
    key = settings.opik_api_key.get_secret_value().strip() if settings.opik_api_key else None
    headers = {"Authorization": key, "Comet-Workspace": settings.opik_workspace}
    return {name: value for name, value in headers.items() if value}
