"""Turns what a request asks for into a plan, and refuses what the operator has not enabled."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi.concurrency import run_in_threadpool
from pydantic import ValidationError

from evenhand.api import Evenhand
from evenhand.core.charter import Charter
from evenhand.core.errors import InputError, describe
from evenhand.features.installed import load_feature
from evenhand.features.shape import Options
from evenhand.jobs.charters import stored_charter
from evenhand.jobs.review import Plan, Steps
from evenhand.server.errors import ProviderNotEnabledError
from evenhand.store import charters
from evenhand.store.database import Database

# An option is listed only if no value of it can name a file or an address, or make the server write one.
REQUEST_OPTIONS = (
    "provider",
    "escalate",
    "temperature",
    "llm_max_tokens",
    "vlm_max_tokens",
    "enable_summary",
    "summary_max_length",
    "keep_wording",
    "categorize_spam",
    "image_mode",
    "target",
    "source",
    "top_k",
    "rmf_per_risk",
)
LOCAL_ONLY = {"provider": "none"}

_REMEMBER_SECONDS = 1


class Planner:
    def __init__(self, engine: Evenhand, database: Database) -> None:
        self._engine, self._database = engine, database
        self._allowed = {*REQUEST_OPTIONS, *engine.settings.allowed_options}
        self._latest: dict[str, tuple[float, int, Charter]] = {}
        self._looking: dict[str, asyncio.Task[tuple[float, int, Charter]]] = {}

    async def plan(self, features: Sequence[str], options: Mapping[str, Any], charter: str = charters.DEFAULT) -> Plan:
        steps = self.steps(features, options)
        known = self._latest.get(charter)
        if known is None or time.monotonic() > known[0]:
            if charter not in self._looking:  # Requests come in bursts, and one look-up serves them all.
                self._looking[charter] = asyncio.create_task(run_in_threadpool(self._look_up, charter))
                self._looking[charter].add_done_callback(lambda _: self._looking.pop(charter))
            known = self._latest[charter] = await asyncio.shield(self._looking[charter])
        return Plan(steps, known[2], known[1])

    def steps(self, features: Sequence[str], options: Mapping[str, Any]) -> Steps:
        """Each option goes to the features that take it."""
        if features[0] == "translate" and "anonymize" in features:  # The first feature is given the original.
            raise InputError("name anonymize before translate, so that the translation is masked too")
        taken = {feature: self.options_of(feature) for feature in features}
        known = {name for names in taken.values() for name in names}
        if unknown := options.keys() - known:
            raise InputError(f"a request cannot set the option {min(unknown)[:64]}, only {', '.join(sorted(known))}")
        self._check_provider(options.get("provider"))
        steps = [(feature, {n: v for n, v in options.items() if n in names}) for feature, names in taken.items()]
        for feature, own in steps:
            try:
                load_feature(feature).options_model.model_validate(own)
            except ValidationError as error:
                raise InputError(f"bad option for {feature}: {describe(error)}") from error
        return steps

    def options_of(self, feature: str) -> list[str]:
        return [name for name in load_feature(feature).options_model.model_fields if name in self._allowed]

    def charter_changed(self, name: str) -> None:
        """Other processes notice within a second."""
        self._latest.pop(name, None)

    def _check_provider(self, provider: object) -> None:
        if provider is None:
            return
        offered = self._engine.tools.llm.offered
        try:
            enabled = Options.model_validate({"provider": provider}).provider in offered
        except ValidationError:
            enabled = False
        if not enabled:
            raise ProviderNotEnabledError(f"that provider is not enabled here, only {', '.join(sorted(offered))}")

    def _look_up(self, name: str) -> tuple[float, int, Charter]:
        with self._database.read() as session:
            stored = charters.find(session, name)
        if stored is None:
            raise InputError("there is no charter of that name: GET /v1/charters lists them")
        return time.monotonic() + _REMEMBER_SECONDS, stored.id, stored_charter(self._database, stored.id)
