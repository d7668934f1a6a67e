"""Summaries of findings."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.registry import ToolRegistry
    from evenhand.tools.summarizer.protocol import Summarizer


def create(settings: "Settings", tools: "ToolRegistry") -> "Summarizer":
    from evenhand.tools.summarizer.counting import CountingSummarizer

    return CountingSummarizer()
