"""Keeps prompts in Opik's library, where each is two: `evenhand.<name>.system` and `evenhand.<name>.user`."""

from pathlib import Path
from typing import Any

import httpx
import tomli_w
from jinja2 import meta
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel, ValidationError

from evenhand.core.errors import ConfigurationError, ToolUnavailableError, describe
from evenhand.core.settings import Settings
from evenhand.tools.opik import opik_headers, opik_url
from evenhand.tools.prompts.files import Prompt, load_prompt, pulled_copy

_PARTS = ("system", "user")
_TIMEOUT_SECONDS = 15


class _Version(BaseModel):
    template: str
    commit: str = ""


class PromptLibrary:
    """Reviews never call it: they read the pulled copy, or else the packaged file."""

    def __init__(self, settings: Settings) -> None:
        if not (url := opik_url(settings)):
            raise ConfigurationError("set OPIK_API_KEY for Comet's Opik, or EVENHAND_OPIK_URL for your own")
        if not all(value.isascii() and value.isprintable() for value in opik_headers(settings).values()):
            raise ConfigurationError("OPIK_API_KEY or OPIK_WORKSPACE has a character that no key or workspace has")
        self._home, self._project = settings.home, settings.opik_project
        self._client = httpx.Client(base_url=url, headers=opik_headers(settings), timeout=_TIMEOUT_SECONDS)

    def close(self) -> None:
        self._client.close()

    def push(self, packaged: Path) -> str:
        """Adds the prompt in use as a new version, unless it is Opik's latest. Says what it did."""
        prompt, commits = load_prompt(packaged, self._home), []
        for part in _PARTS:
            name, template = _name(prompt.name, part), getattr(prompt, part)
            latest = self._latest(name)
            if latest is None or latest.template.strip() != template.strip():
                version = {"template": template, "type": "jinja2", "metadata": {"evenhand": prompt.label}}
                commits.append(_version(self._post("versions", name=name, version=version)).commit)
        return f"pushed as {', '.join(commits)}" if commits else "already in Opik"

    def pull(self, packaged: Path) -> str:
        """Makes Opik's latest version the one in use. Raises `ConfigurationError` if it could not be filled in."""
        ours, copy = load_prompt(packaged), pulled_copy(packaged.stem, self._home)
        found = {part: version for part in _PARTS if (version := self._latest(_name(ours.name, part)))}
        if not found:
            return "not in Opik"
        edited = {part: one for part, one in found.items() if one.template.strip() != getattr(ours, part).strip()}
        if not edited:
            # With no copy, a later release's wording is not hidden by today's.
            copy.unlink(missing_ok=True)
            return "same as the packaged prompt"
        fields = ours.model_dump(exclude={"name"}) | {part: version.template for part, version in edited.items()}
        fields["version"] = "-".join(["opik", *("".join(filter(str.isalnum, v.commit)) for v in edited.values())])
        _check(ours, fields)
        copy.parent.mkdir(parents=True, exist_ok=True)
        partial = copy.with_suffix(".partial")
        partial.write_text(tomli_w.dumps(fields, multiline_strings=True), encoding="utf-8")
        partial.replace(copy)
        return f"pulled into {copy}"

    def _latest(self, name: str) -> _Version | None:
        response = self._post("versions/retrieve", name=name)
        return None if response.status_code == httpx.codes.NOT_FOUND and _is_json(response) else _version(response)

    def _post(self, path: str, **body: Any) -> httpx.Response:
        try:
            return self._client.post(f"/v1/private/prompts/{path}", json=body | {"project_name": self._project})
        except httpx.HTTPError as error:
            raise ToolUnavailableError(f"Opik cannot be reached: {describe(error)}") from error


def _name(prompt: str, part: str) -> str:
    return f"evenhand.{prompt}.{part}"


def _is_json(response: httpx.Response) -> bool:
    return "json" in response.headers.get("content-type", "")


def _version(response: httpx.Response) -> _Version:
    if response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
        raise ToolUnavailableError("Opik refused the key: check OPIK_API_KEY and OPIK_WORKSPACE")
    if not response.is_success:
        raise ToolUnavailableError(f"Opik answered with status {response.status_code}")
    try:
        return _Version.model_validate_json(response.content)
    except ValidationError as error:
        raise ToolUnavailableError("the answer is not Opik's: its address usually ends in /api") from error


def _check(ours: Prompt, fields: dict[str, str]) -> None:
    try:
        theirs = Prompt(name=ours.name, **fields)
    except ValidationError as error:
        raise ConfigurationError(f"Opik's version was not taken: {describe(error)}") from error
    if unknown := _variables(theirs) - _variables(ours):
        known = ", ".join(sorted(_variables(ours)))
        raise ConfigurationError(f"Opik's version was not taken: it uses {min(unknown)}, and there are only {known}")


def _variables(prompt: Prompt) -> set[str]:
    return meta.find_undeclared_variables(ImmutableSandboxedEnvironment().parse(f"{prompt.system}\n{prompt.user}"))
