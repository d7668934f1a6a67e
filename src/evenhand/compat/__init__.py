"""The Python interfaces of FairSense-AgentiX and Forseti 461, answered by Evenhand."""

from evenhand.compat import server
from evenhand.compat.config import ProviderConfig, get_config
from evenhand.compat.fairsense import (
    BiasResult,
    FairSense,
    ResultMetadata,
    RiskResult,
    analyze_image,
    analyze_text,
    assess_risk,
)
from evenhand.compat.forseti import ForsetiAgent
from evenhand.compat.forseti_features import (
    AnonymizationFeature,
    CategoryClassificationFeature,
    CharterValidationFeature,
    FeatureBase,
    TranslationFeature,
    WordingCorrectionFeature,
)
from evenhand.compat.forseti_models import (
    CATEGORIES,
    AnonymizationResult,
    BatchItem,
    BatchResult,
    ClassificationResult,
    ContributionInput,
    FullValidationResult,
    TranslationResult,
    ValidationResult,
    WordingResult,
)
from evenhand.compat.providers import CompletionResponse, LLMProvider, Message, get_provider
from evenhand.tools.tracing.own_code import get_tracer, trace_feature

__all__ = [
    "CATEGORIES",
    "AnonymizationFeature",
    "AnonymizationResult",
    "BatchItem",
    "BatchResult",
    "BiasResult",
    "CategoryClassificationFeature",
    "CharterValidationFeature",
    "ClassificationResult",
    "CompletionResponse",
    "ContributionInput",
    "FairSense",
    "FeatureBase",
    "ForsetiAgent",
    "FullValidationResult",
    "LLMProvider",
    "Message",
    "ProviderConfig",
    "ResultMetadata",
    "RiskResult",
    "TranslationFeature",
    "TranslationResult",
    "ValidationResult",
    "WordingCorrectionFeature",
    "WordingResult",
    "analyze_image",
    "analyze_text",
    "assess_risk",
    "get_config",
    "get_provider",
    "get_tracer",
    "server",
    "trace_feature",
]
