"""Scores whole assessments of labelled examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from evenhand.features.risk.act import packaged_act
from evenhand.features.risk.result import RiskResult
from evenhand.features.risk.tiering import NONE, VAGUE
from training.risk.examples import Example


def tier_of(provision: str) -> str:
    return ({rule.id: rule.tier for rule in packaged_act().provision} | {NONE: "minimal", VAGUE: "unclear"})[provision]


def figures(examples: Sequence[Example], results: Sequence[RiskResult]) -> dict[str, tuple[float, int]]:
    """Each figure, with the number of rows behind it."""
    marks = defaultdict(list)
    for example, result in zip(examples, results, strict=True):
        for name, mark in marks_of(example, result):
            marks[f"{example.source}: {name}"].append(mark)
    return {name: (fmean(own), len(own)) for name, own in sorted(marks.items())}


def marks_of(example: Example, result: RiskResult) -> Iterator[tuple[str, float]]:
    codes, tier = [risk.subdomain for risk in result.risks[:5]], result.eu_ai_act.tier
    yield "system or not", bool(codes) == example.system
    if example.subdomains:
        yield "first", codes[:1] == [example.subdomains[0]]
        yield "within five", fmean(code in codes for code in example.subdomains)
    if example.provision and example.source == "commission":
        yield "high or not", tier != "unclear" and (tier in ("high", "prohibited")) == (example.provision != NONE)
    elif example.provision:
        yield "tier", tier == tier_of(example.provision)
