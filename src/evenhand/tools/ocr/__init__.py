"""Reading the words of a picture."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evenhand.core.settings import Settings
    from evenhand.tools.ocr.protocol import OcrEngine
    from evenhand.tools.registry import ToolRegistry


def create(settings: "Settings", tools: "ToolRegistry") -> "OcrEngine":
    if settings.ocr_tool == "fake":
        from evenhand.tools.ocr.fake import FakeOcr

        return FakeOcr()
    if settings.ocr_tool == "tesseract":
        from evenhand.tools.ocr.tesseract import Tesseract

        return Tesseract(settings.ocr_language)
    from evenhand.tools.ocr.rapid import RapidOcr

    return RapidOcr(settings.threads, cuda=settings.device == "cuda" and not settings.ocr_force_cpu)
