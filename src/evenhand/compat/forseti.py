"""Forseti's agent."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import Any, cast

from evenhand.api import Evenhand
from evenhand.compat.config import shared_engine
from evenhand.compat.forseti_features import (
    CategoryClassificationFeature,
    CharterValidationFeature,
    FeatureBase,
    WordingCorrectionFeature,
    contribution,
)
from evenhand.compat.forseti_models import (
    BatchItem,
    BatchResult,
    ClassificationResult,
    FullValidationResult,
    ValidationResult,
    WordingResult,
)
from evenhand.compat.providers import MaskedProvider, Message, behind_the_mask
from evenhand.core.errors import EvenhandError
from evenhand.tools.llm.veil import Veil
from evenhand.tools.tracing.content import masked, snapshot

_PERSONA = "You are the impartial moderator of a public consultation."


class ForsetiAgent:
    """Set up by the environment and `.env`, unless it is given an `engine`.

    Where its provider fails, the local engine answers and the result is partial: nothing is approved unread.
    """

    def __init__(
        self,
        provider: object = None,
        provider_name: str | None = None,
        enable_wording: bool = False,
        tracer: Any = None,
        *,
        engine: Evenhand | None = None,
    ) -> None:
        if provider is None:
            self.provider = MaskedProvider(engine or shared_engine(), provider_name)
        else:
            self.provider = behind_the_mask(provider, engine)
        self._tracer = tracer
        self._features: dict[str, FeatureBase] = {}
        self.register_feature(CharterValidationFeature())
        self.register_feature(CategoryClassificationFeature())
        if enable_wording:
            self.register_feature(WordingCorrectionFeature())

    @property
    def persona_prompt(self) -> str:
        return self.provider.engine.charter.persona or _PERSONA

    @property
    def features(self) -> dict[str, FeatureBase]:
        return dict(self._features)

    def register_feature(self, feature: FeatureBase) -> None:
        if self.has_feature(feature.name):
            raise ValueError(f"a feature named {feature.name} is already registered")
        self._features[feature.name] = feature

    def unregister_feature(self, name: str) -> None:
        self._features.pop(name, None)

    def has_feature(self, name: str) -> bool:
        return name in self._features

    async def execute_feature(self, feature_name: str, **kwargs: Any) -> Any:
        if not self.has_feature(feature_name):
            raise KeyError(f"the feature {feature_name} is not registered")
        feature = self._features[feature_name]
        with self.provider.engine.tools.tracing.span(feature_name, tags=["forseti"]):
            return await feature.execute(provider=self.provider, system_prompt=self.persona_prompt, **kwargs)

    async def execute_all(self, **kwargs: Any) -> dict[str, Any]:
        """Each feature's result by name, or `{"error": message}` for one that raised."""
        names = list(self._features)
        done = await asyncio.gather(*(self.execute_feature(name, **kwargs) for name in names), return_exceptions=True)
        shown = ({"error": str(one)} if isinstance(one, BaseException) else one for one in done)
        return dict(zip(names, shown, strict=True))

    async def complete(self, user_message: str, temperature: float = 0.7, json_mode: bool = False) -> str:
        messages = [Message("system", self.persona_prompt), Message("user", user_message)]
        return (await self.provider.complete(messages, temperature, json_mode=json_mode)).content

    async def validate(self, title: str, body: str, category: str | None = None) -> FullValidationResult:
        """The charter and the category together. `confidence` is the lower of the two."""
        charter, sorting = await self._judge(title, body, category)
        # With no category, there is no confidence in one to count.
        confidence = min(charter.confidence, sorting.confidence) if sorting.category else charter.confidence
        combined = {
            "category": sorting.category or category,
            "original_category": category,
            "reasoning": f"Charter: {charter.reasoning} | Category: {sorting.reasoning}",
            "confidence": confidence,
        }
        result = FullValidationResult.model_validate(charter.model_dump() | combined)
        if self._tracer is not None:
            await asyncio.to_thread(self._report, {"title": title, "body": body, "category": category}, result)
        return result

    async def validate_charter(self, title: str, body: str) -> ValidationResult:
        return cast("ValidationResult", await self.execute_feature("charter_validation", title=title, body=body))

    async def classify_category(
        self, title: str, body: str, current_category: str | None = None
    ) -> ClassificationResult:
        given = {"title": title, "body": body, "current_category": current_category}
        return cast("ClassificationResult", await self.execute_feature("category_classification", **given))

    async def correct_wording(self, title: str, body: str) -> WordingResult:
        """Raises `KeyError` without `enable_wording`."""
        return cast("WordingResult", await self.execute_feature("wording_correction", title=title, body=body))

    async def validate_batch(self, items: Iterable[BatchItem | Mapping[str, Any]]) -> list[BatchResult]:
        """One result for each item, in order."""
        given = [BatchItem.model_validate(item, from_attributes=True) for item in items]
        documents = [contribution(item.title, item.body, item.category, item.id) for item in given]
        results = await self.provider.review("validate", documents, categorize_spam=True)
        return [BatchResult.of(r, category=r.category or item.category) for item, r in zip(given, results, strict=True)]

    async def _judge(
        self, title: str, body: str, category: str | None
    ) -> tuple[ValidationResult, ClassificationResult]:
        ours = (CharterValidationFeature, CategoryClassificationFeature)
        if any(type(self._features.get(kind.name)) is not kind for kind in ours):  # The program replaced one.
            return await self.validate_charter(title, body), await self.classify_category(title, body, category)
        (result,) = await self.provider.review("validate", [contribution(title, body, category)], categorize_spam=True)
        sorting = {"reasoning": result.category_reasoning, "confidence": result.category_confidence}
        return ValidationResult.of(result), ClassificationResult.of(result, **sorting)

    def _report(self, given: dict[str, Any], result: FullValidationResult) -> None:
        """A program's own tracer may send its traces anywhere, so it too gets masked text, or none."""
        output = result.model_dump(exclude={"findings"})
        try:
            content = masked(snapshot({"input": given, "output": output}), Veil(self.provider.engine.tools))
        except EvenhandError:
            content = {"input": {}, "output": {"is_valid": result.is_valid, "confidence": result.confidence}}
        self._tracer.trace(name="forseti_validate", **content, metadata={}, tags=["forseti", "validation"])
