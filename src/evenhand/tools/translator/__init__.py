"""Offline translation."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.registry import ToolRegistry
    from evenhand.tools.translator.protocol import Translator


def create(settings: "Settings", tools: "ToolRegistry") -> "Translator":
    from evenhand.tools.translator.local import LocalTranslator

    return LocalTranslator(settings)
