"""Judges a register by rules: enough distinct risks, of several kinds, each with actions across the RMF."""

import re
from collections.abc import Sequence
from statistics import fmean

from evenhand.features.risk.options import MOST_ACTIONS, MOST_RISKS
from evenhand.features.risk.result import RiskEvaluation, RiskResult
from evenhand.features.shape import Evaluation, Run

_WORD = re.compile(r"\w{4,}")
_JUDGED_SCORES = 5


def evaluate(run: Run, results: Sequence[RiskResult]) -> list[Evaluation]:
    evaluations = [_evaluation(run, result) for result in results]
    for result, evaluation in zip(results, evaluations, strict=True):
        result.evaluation = RiskEvaluation.model_validate(evaluation, from_attributes=True)
    return evaluations


def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    """The share of the shorter text's words that the other has too."""
    return len(one & other) / max(1, min(len(one), len(other)))


def _evaluation(run: Run, result: RiskResult) -> Evaluation:
    if not result.risks:
        return Evaluation(1.0, passed=True, justification="No system is described, so there is no register to judge.")
    settings, risks = run.settings, result.risks
    top_k, per_risk = run.options.top_k or settings.risk_top_k, run.options.rmf_per_risk
    texts = [words(risk.text) for risk in risks]
    duplicates = sum(
        any(overlap(own, earlier) >= settings.risk_duplicate_threshold for earlier in texts[:at])
        for at, own in enumerate(texts)
    )
    needed = min(top_k, settings.risk_evaluator_min_risks)
    distinct, domains = len(risks) - duplicates, len({risk.domain for risk in risks})
    functions = len({item.function for items in result.rmf_recommendations.values() for item in items})
    untreated = sum(not result.rmf_recommendations.get(risk.id) for risk in risks)
    mean_score = fmean(risk.score for risk in risks[:_JUDGED_SCORES])
    enough, diverse = distinct >= needed, domains > 1 or len(risks) < 3
    covered = functions >= settings.risk_evaluator_min_rmf_functions
    checks = {
        f"only {distinct} of the {len(risks)} risks are distinct": enough,
        f"{duplicates} of the risks repeat another": not duplicates,
        "all the risks are in one domain": diverse,
        f"the actions cover only {functions} of the 4 RMF functions": covered,
        f"{untreated} of the risks have no action that suits the system": not untreated,
        "the risks fit the description weakly": mean_score >= settings.risk_evaluator_min_avg_score,
    }
    changes = {}
    if duplicates or not (enough and diverse):
        changes["top_k"] = min(MOST_RISKS, top_k + max(duplicates, needed - distinct, 0 if diverse else 2))
    if not covered:
        changes["rmf_per_risk"] = min(MOST_ACTIONS, max(per_risk + 1, settings.risk_evaluator_min_rmf_functions))
    issues = [issue for issue, passed in checks.items() if not passed]
    justification = (
        f"Distinct risks: {distinct}. Domains: {domains}. RMF functions covered: {functions} of 4. "
        f"{len(checks) - len(issues)} of {len(checks)} checks passed."
    )
    measures = {"distinct_risks": distinct, "duplicates": duplicates, "domains": domains, "rmf_functions": functions}
    score = 1 - len(issues) / len(checks)
    return Evaluation(
        score, not issues, justification, issues, changes, measures | {"mean_score": round(mean_score, 4)}
    )
