"""Finds a feature by name: ours, or one that another package offers through an entry point."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from evenhand.core.errors import ConfigurationError, InputError, describe
from evenhand.features.shape import Feature

GROUP = "evenhand.features"

_PACKAGED = {
    "bias": "evenhand.features.bias.feature:BIAS",
    "validate": "evenhand.features.charter.feature:VALIDATE",
    "classify": "evenhand.features.category.feature:CLASSIFY",
    "anonymize": "evenhand.features.privacy.feature:ANONYMIZE",
    "correct": "evenhand.features.wording.feature:CORRECT",
    "translate": "evenhand.features.translation.feature:TRANSLATE",
    "risk": "evenhand.features.risk.feature:RISK",
}


def feature_names() -> list[str]:
    return list(dict.fromkeys([*_PACKAGED, *sorted(entry_points(group=GROUP).names)]))


@cache
def load_feature(name: str) -> Feature:
    if name in _PACKAGED:
        entry = EntryPoint(name, _PACKAGED[name], GROUP)
    elif name in (offered := entry_points(group=GROUP)).names:
        entry = offered[name]
    else:
        raise InputError(f"there is no feature named {name}; the features are {', '.join(feature_names())}")
    try:
        feature = entry.load()
    except Exception as error:
        raise ConfigurationError(f"the feature {name} cannot be loaded: {describe(error)}") from error
    if not isinstance(feature, Feature):
        raise ConfigurationError(f"{entry.value} is not an evenhand.Feature")
    return feature
