"""Judges a bias review by checks that need no model, and then by a critic if a language model took part."""

from collections.abc import Sequence
from dataclasses import replace

from evenhand.core.document import Document
from evenhand.features.bias.critic import criticise
from evenhand.features.bias.result import BiasResult, Critique
from evenhand.features.bias.rule_set import BIAS_RULES
from evenhand.features.bias.second_opinion import Consultation, consultation_of
from evenhand.features.reading import read_documents
from evenhand.features.shape import Evaluation, Run


def evaluate(run: Run, results: Sequence[BiasResult]) -> list[Evaluation]:
    consultations = [consultation_of(run, result) for result in results]
    evaluations = [
        _checked(run, result, introduced, consultation)
        for result, introduced, consultation in zip(
            results, _bias_added_by_rewriting(run, results), consultations, strict=True
        )
    ]
    # A review that fails the free checks is not worth a critic's call.
    sound = [own for own, evaluation in zip(consultations, evaluations, strict=True) if own and evaluation.passed]
    if sound and run.settings.bias_evaluator_min_score:
        criticise(run, sound)
    return [
        _criticised(run, result.critique) if result.critique else evaluation
        for result, evaluation in zip(results, evaluations, strict=True)
    ]


def _checked(run: Run, result: BiasResult, introduced: set[str], consultation: Consultation | None) -> Evaluation:
    checks = {
        "a finding has no explanation": all(finding.explanation.strip() for finding in result.findings),
        "a finding has no suggestion": all(finding.suggestion for finding in result.findings),
        "the rewrite brings in biased wording of its own": not introduced,
    }
    replacing = tuple(sorted({f.source for f in result.findings if f.replacement is not None}))
    changes = {"keep_wording": replacing} if introduced else {}
    if consultation is None:
        return Evaluation.of_checks(checks, **changes)
    checks["a quotation was not copied exactly from the text"] = not consultation.lost_quotations
    checks["the rewrite was not a faithful version of the whole text"] = not consultation.rewrite_refused
    evaluation = Evaluation.of_checks(checks)
    if evaluation.passed:
        return evaluation
    changes |= _with_feedback(run, evaluation.issues)
    # Halved, so that it ranks below an attempt that passed these checks and got middling marks from the critic.
    return replace(evaluation, score=evaluation.score / 2, suggested_changes=changes)


def _criticised(run: Run, critique: Critique) -> Evaluation:
    passed = critique.score >= run.settings.bias_evaluator_min_score
    issue = f"the critic scored this review {critique.score} out of 100. {critique.justification}".strip()
    return Evaluation(
        critique.score / 100,
        passed,
        critique.justification,
        issues=[] if passed else [issue],
        suggested_changes={} if passed else _with_feedback(run, [issue, *critique.suggested_changes]),
        metadata=critique.model_dump(),
    )


def _with_feedback(run: Run, remarks: Sequence[str]) -> dict[str, tuple[str, ...]]:
    return {"bias_prompt_feedback": tuple(dict.fromkeys([*run.options.bias_prompt_feedback, *remarks]))}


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
