"""Settings of the local engine and the agent."""

from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field

from evenhand.core.settings.base import Section, variables


class EngineSettings(Section):
    home: Path = Field(default_factory=lambda: user_data_path("evenhand"))
    """The data folder. By default the system's own, such as `~/.local/share/evenhand`."""

    cache_dir: Path = Field(
        default_factory=lambda: user_cache_path("evenhand"),
        validation_alias=variables("cache_dir", "FAIRSENSE_CACHE_DIR"),
    )
    """Where the built model and other rebuildable files are kept. By default such as `~/.cache/evenhand`."""

    model_dir: Path | None = None
    """A folder that holds the model, used instead of a download."""

    adapter_dir: Path | None = None
    """A folder that holds another adapter than the packaged one."""

    offline: bool = False
    """Never download anything."""

    device: Literal["cpu", "cuda"] = "cpu"
    """Where the encoder runs."""

    threads: int = Field(default=0, ge=0)
    """Cores for the encoder; 0 takes them all."""

    charter: Path | None = None
    """The charter file, instead of the default charter."""

    max_text_bytes: int = Field(default=1_048_576, gt=0)
    """The largest title and text, together, in UTF-8."""

    batch_size: int = Field(default=256, gt=0)
    """The most documents that go through the agent at once."""

    summary_max_length: int = Field(
        default=400, ge=40, validation_alias=variables("summary_max_length", "FAIRSENSE_SUMMARIZER_MAX_LENGTH")
    )
    """The longest summary, in characters."""

    evaluator_enabled: bool = Field(
        default=True, validation_alias=variables("evaluator_enabled", "FAIRSENSE_EVALUATOR_ENABLED")
    )
    """Have each feature's evaluator judge its results."""

    enable_refinement: bool = Field(
        default=True, validation_alias=variables("enable_refinement", "FAIRSENSE_ENABLE_REFINEMENT")
    )
    """Try again when the evaluator fails a result and suggests a change."""

    max_refinement_iterations: int = Field(
        default=1,
        ge=0,
        le=10,
        validation_alias=variables("max_refinement_iterations", "FAIRSENSE_MAX_REFINEMENT_ITERATIONS"),
    )
    """The most further attempts at one document."""
