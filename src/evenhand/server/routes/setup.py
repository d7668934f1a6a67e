"""Who is calling, and what this server is set up to do."""

from pathlib import PurePath

from evenhand.core.settings import Settings
from evenhand.server.routes.status import VERSION
from evenhand.server.routing import Client, Served, keyed_router
from evenhand.server.schemas import Shown
from evenhand.store.models import Role

router = keyed_router("status")


class Limits(Shown):
    max_text_bytes: int
    max_body_bytes: int
    max_upload_bytes: int
    max_batch_items: int
    retention_days: float


class ToolChoice(Shown):
    name: str
    choice: str
    """As the settings have it, and never a path or an address."""


class ServerView(Shown):
    version: str = VERSION
    caller: str
    role: Role
    keys_required: bool
    shutdown_enabled: bool
    shutdown_needs_token: bool
    llm_provider: str
    providers: list[str]
    """Those that a request may name."""
    tools: list[ToolChoice]
    problems: list[str]
    """What could not be loaded at the start. Clients are not told."""
    limits: Limits


@router.get("/v1/server")
async def get_server(service: Served, caller: Client) -> ServerView:
    llm = service.engine.tools.llm
    return ServerView(
        caller=caller.name,
        role=caller.role,
        keys_required=service.access.needs_keys,
        shutdown_enabled=service.settings.enable_shutdown_endpoint,
        shutdown_needs_token=bool(service.settings.shutdown_token),
        tools=_tools(service.settings, (llm.model or llm.name) if llm.enabled else "none"),
        llm_provider=llm.name,
        providers=sorted(llm.offered),
        problems=service.problems if caller.has("moderator") else [],
        limits=Limits.model_validate(service.settings),
    )


def _tools(settings: Settings, language_model: str) -> list[ToolChoice]:
    own_translator = settings.translation_model != Settings.model_fields["translation_model"].default
    choices = {
        "encoder": "custom" if settings.adapter_dir else "packaged",
        "llm": language_model,
        "ocr": "rapidocr" if settings.ocr_tool in ("auto", "paddleocr") else settings.ocr_tool,
        "caption": settings.caption_model,
        "embedder": PurePath(settings.embedding_provider).name,
        "translator": "custom" if own_translator else "opus-mt",
        "grammar": "languagetool" if settings.languagetool_url else "none",
        "tracing": "on" if settings.tracing_enabled else "none",
    }
    return [ToolChoice(name=name, choice=choice) for name, choice in choices.items()]
