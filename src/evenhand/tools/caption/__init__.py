"""Describing a picture."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from evenhand.core.errors import ToolUnavailableError
from evenhand.tools.caption.standins import FakeCaptioner, NoCaptioner

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.caption.protocol import Captioner
    from evenhand.tools.registry import ToolRegistry


def create(settings: "Settings", tools: "ToolRegistry") -> "Captioner":
    name = settings.caption_model
    if name == "fake":
        return FakeCaptioner()
    installed = name != "none" and find_spec("torch") and find_spec("transformers")
    if installed:
        from evenhand.tools.caption.blip import Blip

        return Blip(settings)
    if name in ("auto", "none"):
        return NoCaptioner()
    raise ToolUnavailableError(f"{name} needs the caption extra: pip install 'evenhand[caption]'")
