"""Sentence splitting."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.registry import ToolRegistry
    from evenhand.tools.sentences.protocol import SentenceSplitter


def create(settings: "Settings", tools: "ToolRegistry") -> "SentenceSplitter":
    from evenhand.tools.sentences.splitter import RuleBasedSplitter

    return RuleBasedSplitter()
