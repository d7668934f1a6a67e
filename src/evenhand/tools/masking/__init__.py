"""Finding personal data, and replacing it with placeholders that can be undone."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.masking.protocol import Masker
    from evenhand.tools.registry import ToolRegistry


def create(settings: "Settings", tools: "ToolRegistry") -> "Masker":
    from evenhand.tools.masking.local import LocalMasker

    return LocalMasker(settings, tools)
