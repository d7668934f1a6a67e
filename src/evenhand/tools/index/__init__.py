"""Nearest-neighbour search over fixed texts, such as the risk catalogue."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.index.protocol import VectorIndex


def create(settings: Settings, tools: object) -> VectorIndex:
    from evenhand.tools.index.flat import FaissIndex

    return FaissIndex(settings.cache_dir / "indexes")
