"""Finds a converted model, or downloads one and converts it, once."""

import hashlib
import re
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.tools.building import run_builder, whole_folder

SAFE_WEIGHTS, PICKLED_WEIGHTS = "model.safetensors", "pytorch_model.bin"

_SMALL_FILES = ("config.json", "tokenizer_config.json", "vocab.json", "source.spm", "target.spm", "spiece.model")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_PROBE_SECONDS = 5


def locate_model(name: str, settings: Settings) -> Path:
    """`name` is a model on Hugging Face, a folder with such a model's files, or one that is already converted."""
    given = Path(name).expanduser()
    if _is_converted(given):
        return given
    if not (given.is_dir() or _HUB_NAME.fullmatch(name)):
        raise ToolUnavailableError("there is no such folder")
    label = _fingerprint(given) if given.is_dir() else name.replace("/", "--")
    target = settings.cache_dir / f"translator-{label}"
    if not _is_converted(target):
        source = given if given.is_dir() else _download(name, offline=settings.offline)
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not _is_converted(target):
                _convert(source, target)
    return target


def _is_converted(folder: Path) -> bool:
    return (folder / "model.bin").is_file()


def _fingerprint(folder: Path) -> str:
    """Changes when the folder's model is replaced."""
    weights = [path for name in (SAFE_WEIGHTS, PICKLED_WEIGHTS) if (path := folder / name).is_file()]
    if not weights:
        raise ToolUnavailableError(f"the folder has none of model.bin, {SAFE_WEIGHTS} and {PICKLED_WEIGHTS}")
    facts = weights[0].resolve(), weights[0].stat().st_size, weights[0].stat().st_mtime_ns
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _download(name: str, *, offline: bool) -> Path:
    import huggingface_hub as hub

    try:
        if offline:
            return Path(hub.hf_hub_download(name, "config.json", local_files_only=True)).parent
        # A download retries for minutes when there is no network; this fails at once.
        info = hub.model_info(name, timeout=_PROBE_SECONDS)
    except Exception as error:  # The hub's client raises its HTTP library's errors as well.
        cause = "downloads are turned off" if offline else str(error).strip().partition("\n")[0]
        raise ToolUnavailableError(f"it is not on this machine and cannot be downloaded: {cause}") from error
    listed = {file.rfilename for file in info.siblings or ()}
    if SAFE_WEIGHTS not in listed:
        _require_torch()
    wanted = [file for file in _SMALL_FILES if file in listed]
    wanted.append(SAFE_WEIGHTS if SAFE_WEIGHTS in listed else PICKLED_WEIGHTS)
    return Path([hub.hf_hub_download(name, file, revision=info.sha) for file in wanted][-1]).parent


def _require_torch() -> None:
    if not find_spec("torch"):
        raise ToolUnavailableError(f"only PyTorch reads its {PICKLED_WEIGHTS}: pip install 'evenhand[translate]'")


def _convert(source: Path, target: Path) -> None:
    if not (source / SAFE_WEIGHTS).is_file():
        _require_torch()
    with whole_folder(target) as partial:
        run_builder("evenhand.tools.translator.convert", source, partial, if_killed="its conversion was stopped")
