"""The embedder that retrieval uses. The trained heads never see its vectors."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.embedder.protocol import Embedder
    from evenhand.tools.registry import ToolRegistry


def create(settings: Settings, tools: ToolRegistry) -> Embedder:
    from evenhand.tools.embedder import local

    name = settings.embedding_provider
    if name == "auto":
        return local.EncoderEmbedder(tools.encoder)
    if name == "fake":
        return local.FakeEmbedder()
    if name.partition(":")[0] == "openai":
        from evenhand.tools.embedder.hosted import OpenAIEmbedder

        return OpenAIEmbedder(name.partition(":")[2], settings, tools)
    return local.SentenceTransformerEmbedder(name, settings)
