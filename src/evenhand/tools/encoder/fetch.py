"""Finds the built model, or downloads the base and builds it, once."""

from pathlib import Path

from filelock import FileLock

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.tools.building import run_builder, whole_folder
from evenhand.tools.encoder import base
from evenhand.tools.encoder.adapters import Adapter, load_adapter

_NAME_FILE = "name.txt"
_ADVICE = (
    "Run `evenhand fetch` with a network connection, or run `evenhand fetch FOLDER` on another "
    "machine, copy that folder here and set EVENHAND_MODEL_DIR to it."
)


def fetch_model(settings: Settings, folder: Path | None = None) -> Path:
    """Make the model ready, in the cache or inside `folder`, and return where it is.

    Both `folder` and the returned path then serve as `model_dir`.
    """
    return locate_model(settings, load_adapter(settings.adapter_dir), folder)


def locate_model(settings: Settings, adapter: Adapter | None, folder: Path | None = None) -> Path:
    """The folder of the int8 model that has `adapter` merged in, built now if need be."""
    name = f"encoder-{base.REVISION[:8]}-{adapter.weights_digest if adapter else 'base'}"
    given = settings.model_dir
    if given and not folder:
        for candidate in (given, given / name):
            if _is_built(candidate, name):
                return candidate
        if not base.holds_base(given):
            raise ToolUnavailableError(
                f"{given} holds neither this version's model nor the base model's files. {_ADVICE}"
            )
    target = (folder or settings.cache_dir) / name
    if _is_built(target, name):
        return target
    source = given if given and base.holds_base(given) else _download(settings)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if not _is_built(target, name):
                _build(source, target, adapter)
    except OSError as error:
        raise ToolUnavailableError(f"The model could not be built in {target}: {error}") from error
    return target


def _is_built(folder: Path, name: str) -> bool:
    try:
        return (folder / _NAME_FILE).read_bytes() == name.encode()
    except OSError:
        return False


def _download(settings: Settings) -> Path:
    try:
        return base.download_base(offline=settings.offline)
    except Exception as error:  # The hub's client raises its HTTP library's errors as well.
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise ToolUnavailableError(f"The model could not be had ({cause}). {_ADVICE}") from error


def _build(source: Path, target: Path, adapter: Adapter | None) -> None:
    with whole_folder(target) as partial:
        paths = [source, partial, *([adapter.weights] if adapter else [])]
        advice = "the builder was stopped; it needs 1.5 GB of memory"
        run_builder("evenhand.tools.encoder.build", *paths, if_killed=advice)
        (partial / _NAME_FILE).write_bytes(target.name.encode())
