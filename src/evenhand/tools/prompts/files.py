"""Reads a prompt: a TOML file with a `version` and two Jinja templates, `system` and `user`."""

import hashlib
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Self

from jinja2 import StrictUndefined, Template, TemplateError, meta
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel, ConfigDict, model_validator

from evenhand.core.errors import ConfigurationError, describe

# Sandboxed, since a pulled prompt was written elsewhere.
_JINJA = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


class Prompt(BaseModel):
    """Users' text is the variable `data`, one JSON object, and belongs in `user` alone."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    name: str
    version: str
    system: str
    user: str

    @model_validator(mode="after")
    def _takes_data(self) -> Self:
        try:
            system, user = (meta.find_undeclared_variables(_JINJA.parse(part)) for part in (self.system, self.user))
        except TemplateError as error:
            raise ValueError(f"it is not a valid template: {error}") from error
        if "data" in system or "data" not in user:
            raise ValueError("{{ data }} must be in the user template, and only there")
        return self

    @property
    def label(self) -> str:
        """For metadata. Changes with the wording, even when the version was not raised."""
        digest = hashlib.sha256(f"{self.system}\0{self.user}".encode()).hexdigest()
        return f"{self.name}@{self.version}+{digest[:8]}"

    def render(self, variables: Mapping[str, Any]) -> tuple[str, str]:
        try:
            return _template(self.system).render(variables).strip(), _template(self.user).render(variables).strip()
        except TemplateError as error:
            raise ConfigurationError(f"the prompt {self.name} cannot be filled in: {error}") from error


def pulled_copy(name: str, home: Path) -> Path:
    """Where a copy that overrides the packaged prompt is kept."""
    return home / "prompts" / f"{name}.toml"


def load_prompt(packaged: Path, home: Path | None = None) -> Prompt:
    """The prompt named after this file: its copy in the data folder `home` if there is one, else the file."""
    path = copy if home and (copy := pulled_copy(packaged.stem, home)).is_file() else packaged
    try:
        return _parsed(packaged.stem, path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ConfigurationError(f"the prompt {path} cannot be used: {describe(error)}") from error


@cache
def packaged_prompts() -> Mapping[str, Path]:
    """Each feature keeps its prompts in a `prompts` folder."""
    return {path.stem: path for path in sorted(Path(__file__).parents[2].glob("features/**/prompts/*.toml"))}


@lru_cache(maxsize=64)
def _parsed(name: str, source: str) -> Prompt:
    return Prompt.model_validate({**tomllib.loads(source), "name": name})


@lru_cache(maxsize=128)
def _template(source: str) -> Template:
    return _JINJA.from_string(source)
