"""Language models. Features get the masking client, and never a provider."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.llm.client import MaskingClient
    from evenhand.tools.registry import ToolRegistry


def create(settings: "Settings", tools: "ToolRegistry", own: object = None) -> "MaskingClient":
    """`own` is a user's provider, which then answers the calls that name no other."""
    from evenhand.tools.llm.client import MaskingClient
    from evenhand.tools.llm.lines import Lines

    return own if isinstance(own, MaskingClient) else MaskingClient(Lines(settings, own), tools)
