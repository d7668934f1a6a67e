"""Rules, as data, and their matcher."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.registry import ToolRegistry
    from evenhand.tools.rules.protocol import RuleMatcher


def create(settings: "Settings", tools: "ToolRegistry") -> "RuleMatcher":
    from evenhand.tools.rules.matcher import WordMatcher

    return WordMatcher()
