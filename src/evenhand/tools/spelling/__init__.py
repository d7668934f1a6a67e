"""Dictionaries, and the words that a misspelt one may stand for."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.registry import ToolRegistry
    from evenhand.tools.spelling.protocol import Speller


def create(settings: "Settings", tools: "ToolRegistry") -> "Speller":
    from evenhand.tools.spelling.dictionary import PackagedSpeller

    return PackagedSpeller()
