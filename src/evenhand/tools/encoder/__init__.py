"""The multilingual encoder: one pass gives an embedding, sentence scores and token tags."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.encoder.protocol import Encoder


def create(settings: Settings, tools: object) -> Encoder:
    """Load the encoder, fetching and building it first if this is its first use."""
    from evenhand.tools.encoder.local import LocalEncoder

    return LocalEncoder.load(settings)
