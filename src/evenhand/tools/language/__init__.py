"""Language identification."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.language.protocol import LanguageIdentifier
    from evenhand.tools.registry import ToolRegistry


def create(settings: "Settings", tools: "ToolRegistry") -> "LanguageIdentifier":
    from evenhand.tools.language.identifier import NgramIdentifier

    return NgramIdentifier(settings.cache_dir)
