"""Captions by BLIP and BLIP-2, through transformers."""

import threading
from typing import Any

import torch
import transformers
from PIL.Image import Image

from evenhand.core.errors import ToolUnavailableError, describe
from evenhand.core.settings import Settings

_CHECKPOINTS = {"blip": "Salesforce/blip-image-captioning-large", "blip2": "Salesforce/blip2-opt-2.7b"}
_CLASSES = {"blip": "Blip", "blip2": "Blip2"}


def choose(settings: Settings, has_gpu: bool) -> tuple[str, str]:
    """The model and its device."""
    on_gpu = has_gpu and not settings.caption_force_cpu
    automatic = "blip2" if on_gpu else "blip"
    return automatic if settings.caption_model == "auto" else settings.caption_model, "cuda" if on_gpu else "cpu"


class Blip:
    def __init__(self, settings: Settings) -> None:
        name, self._device = choose(settings, torch.cuda.is_available())
        self._dtype = torch.float16 if self._device == "cuda" else torch.float32
        self._max_length = settings.caption_max_length
        self._lock = threading.Lock()
        checkpoint = settings.caption_checkpoint or _CHECKPOINTS[name]
        try:
            self._processor, model = _load(_CLASSES[name], checkpoint, self._dtype, offline=settings.offline)
        except (OSError, ValueError) as error:
            raise ToolUnavailableError(
                f"the captioner {checkpoint} cannot be loaded ({describe(error):.200}); "
                "set EVENHAND_CAPTION_CHECKPOINT to a folder that holds it, or EVENHAND_CAPTION_MODEL=none"
            ) from error
        self._model = model.to(self._device).eval()

    def describe(self, picture: Image) -> str:
        with self._lock, torch.inference_mode():
            inputs = self._processor(images=picture, return_tensors="pt").to(self._device, self._dtype)
            tokens = self._model.generate(**inputs, max_new_tokens=self._max_length, do_sample=False)
            return " ".join(self._processor.batch_decode(tokens, skip_special_tokens=True)[0].split())


def _load(family: str, checkpoint: str, dtype: Any, *, offline: bool) -> tuple[Any, Any]:
    model_class = getattr(transformers, f"{family}ForConditionalGeneration")
    processor_class = getattr(transformers, f"{family}Processor")
    config = transformers.AutoConfig.from_pretrained(checkpoint, local_files_only=offline)
    # transformers would fill another architecture with random weights, and only log it.
    if not isinstance(config, model_class.config_class):
        raise ValueError(f"it is a {config.model_type} model")
    return (
        processor_class.from_pretrained(checkpoint, local_files_only=offline),
        model_class.from_pretrained(checkpoint, local_files_only=offline, dtype=dtype, use_safetensors=True),
    )
