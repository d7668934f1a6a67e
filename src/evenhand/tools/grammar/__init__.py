"""An outside grammar checker, when the settings name one."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.grammar.protocol import GrammarChecker
    from evenhand.tools.registry import ToolRegistry


def create(settings: "Settings", tools: "ToolRegistry") -> "GrammarChecker":
    from evenhand.tools.grammar.languagetool import LanguageTool

    return LanguageTool(settings, tools)
