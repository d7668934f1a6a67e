"""Judges a bias review by checks that need no model."""

from collections.abc import Sequence

from evenhand.core.document import Document
from evenhand.features.bias.result import BiasResult
from evenhand.features.bias.rule_set import BIAS_RULES
from evenhand.features.reading import read_documents
from evenhand.features.shape import Evaluation, Run


def evaluate(run: Run, results: Sequence[BiasResult]) -> list[Evaluation]:
    evaluations = []
    for result, introduced in zip(results, _bias_added_by_rewriting(run, results), strict=True):
        checks = {
            "a finding has no explanation": all(finding.explanation.strip() for finding in result.findings),
            "a finding has no suggestion": all(finding.suggestion for finding in result.findings),
            "the rewrite brings in biased wording of its own": not introduced,
        }
        replacing = tuple(sorted({f.source for f in result.findings if f.replacement is not None}))
        evaluations.append(Evaluation.of_checks(checks, **({"keep_wording": replacing} if introduced else {})))
    return evaluations


def _bias_added_by_rewriting(run: Run, results: Sequence[BiasResult]) -> list[set[str]]:
    """For each result, the types of bias that the rules find in the rewrite and did not in the original."""
    changed = {at: result for at, result in enumerate(results) if result.rewritten not in (None, "", result.text)}
    introduced: list[set[str]] = [set() for _ in results]
    if changed:
        rewrites = [Document(result.rewritten or "", result.rewritten_title or "") for result in changed.values()]
        sentences = [read.sentences for read in read_documents(run, rewrites, encode=False)]
        for (at, result), hits in zip(changed.items(), run.tools.rules.match(BIAS_RULES, sentences), strict=True):
            firm = (hit.rule for hit in hits if not hit.rule.weak and hit.rule.id not in run.charter.silenced_rules)
            introduced[at] = {rule.type for rule in firm} - {finding.type for finding in result.findings}
    return introduced
