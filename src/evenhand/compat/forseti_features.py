"""Forseti's base class for features, and its five features, each run by the engine."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from evenhand.compat.forseti_models import (
    AnonymizationResult,
    ClassificationResult,
    TranslationResult,
    ValidationResult,
    WordingResult,
)
from evenhand.compat.providers import LLMProvider, Message, behind_the_mask, get_provider
from evenhand.core.document import Document


class FeatureBase(ABC):
    """Give it a `name`, a `prompt` if it needs one, and `execute`. Its provider masks whatever it is asked."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    def prompt(self) -> str:
        return ""

    @abstractmethod
    async def execute(self, provider: Any, system_prompt: str, *args: Any, **kwargs: Any) -> Any: ...

    def format_prompt(self, **kwargs: Any) -> str:
        return self.prompt.format_map(kwargs)

    # Forseti's features call these two, so they keep their underscores.
    async def _get_json_response(
        self, provider: LLMProvider, system_prompt: str, user_prompt: str, temperature: float = 0.3
    ) -> dict[str, Any]:
        messages = [Message("system", system_prompt), Message("user", user_prompt)]
        reply = await behind_the_mask(provider).complete(messages, temperature, json_mode=True)
        return dict(json.loads(reply.content))

    def _safe_parse(self, data: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
        return {name: data.get(name, default) for name, default in defaults.items()}


class CharterValidationFeature(FeatureBase):
    name = "charter_validation"

    async def execute(self, provider: Any, system_prompt: str, title: str, body: str, **_: Any) -> ValidationResult:
        return ValidationResult.of(*await _review(provider, "validate", contribution(title, body)))


class CategoryClassificationFeature(FeatureBase):
    name = "category_classification"

    async def execute(
        self, provider: Any, system_prompt: str, title: str, body: str, current_category: str | None = None, **_: Any
    ) -> ClassificationResult:
        (result,) = await _review(provider, "classify", contribution(title, body, current_category))
        return ClassificationResult.of(result, category=result.category or current_category)


class WordingCorrectionFeature(FeatureBase):
    name = "wording_correction"

    async def execute(self, provider: Any, system_prompt: str, title: str, body: str, **_: Any) -> WordingResult:
        (result,) = await _review(provider, "correct", contribution(title, body))
        original = f"{result.title}\n\n{result.text}"
        corrected = original if result.corrected is None else f"{result.corrected_title}\n\n{result.corrected}"
        return WordingResult.of(result, original=original, corrected=corrected)


class AnonymizationFeature(FeatureBase):
    name = "anonymization"

    async def execute(self, provider: Any, system_prompt: str, text: str, **_: Any) -> AnonymizationResult:
        (result,) = await _review(provider, "anonymize", Document(text))
        return AnonymizationResult.of(result, original_text=result.text, anonymized_text=result.anonymized_text or "")


class TranslationFeature(FeatureBase):
    name = "translation"

    async def execute(self, provider: Any, system_prompt: str, constat: str, idees: str, **_: Any) -> TranslationResult:
        # As a title and a text, the two parts cost one call.
        (result,) = await _review(provider, "translate", contribution(constat, idees), source="fr", target="en")
        return TranslationResult.of(
            result,
            original_constat=result.title,
            original_idees=result.text,
            translated_constat=result.translated_title or "",
            translated_idees=result.translated or "",
            success=result.outcome == "translated",
        )


def contribution(title: str | None, body: str | None, category: str | None = None, id: str | None = None) -> Document:
    """A form's empty field often arrives as None, which Forseti takes."""
    return Document(body or "", title or "", id, category)


async def _review(provider: object, feature: str, document: Document, **options: Any) -> list[Any]:
    masked = get_provider() if provider is None else behind_the_mask(provider)
    return await masked.review(feature, [document], **options)
