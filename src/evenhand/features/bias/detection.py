"""One list of findings from the rules and the model."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from evenhand.core.document import Document
from evenhand.core.finding import Finding
from evenhand.core.spans import merge
from evenhand.features.bias.result import BIAS_TYPES
from evenhand.features.bias.rewriting import with_capitals_of
from evenhand.features.bias.rule_set import BIAS_RULES
from evenhand.features.detection import model_finding, read_with_hits, rule_finding, tagged_spans, unsilenced
from evenhand.features.evidence import ModelView, Passage, covered, discounted, not_allowed, places, threshold
from evenhand.features.reading import ReadDocument
from evenhand.features.shape import Run
from evenhand.tools.rules.protocol import Hit

_DELETE = {"en": "Delete these words.", "fr": "Supprimez ces mots."}
_GUARDED_ODDS = 4


def find_bias(run: Run, documents: Sequence[Document]) -> list[tuple[ReadDocument, list[Finding]]]:
    return [(read, _findings(run, read, hits)) for read, hits in read_with_hits(run, documents, BIAS_RULES)]


def bias_scores(read: ReadDocument, findings: Sequence[Finding]) -> dict[str, float]:
    """How likely bias is, and each type of it, whether or not that reached a finding."""
    model = ModelView(read)
    overall = max([model.highest("bias"), *(finding.score for finding in findings)])
    scores: dict[str, float] = {bias_type: min(overall, model.highest(bias_type)) for bias_type in BIAS_TYPES}
    for finding in findings:
        scores[finding.type] = max(scores[finding.type], finding.score)
    return {label: round(score, 4) for label, score in {"bias": overall, **scores}.items()}


def _findings(run: Run, read: ReadDocument, hits: list[Hit]) -> list[Finding]:
    model = ModelView(read)
    # A broad, weak rule adds nothing to a specific one on the same words, and would cost it its replacement.
    specific = covered(hit for hit in hits if not hit.rule.weak)
    hits, silenced = unsilenced(run, (hit for hit in hits if not hit.rule.weak or specific.isdisjoint(places(hit))))
    by_rules = [_from_rule(read, hit, score) for hit in hits if (score := model.rule_score(hit, "bias"))]
    # Where both see something, the rule has the exact words and the better explanation.
    taken = covered(by_rules) | silenced
    by_model = [
        finding
        for passage in model.passages
        for finding in _from_model(run, read, passage)
        if taken.isdisjoint(places(finding))
    ]
    return merge(not_allowed([*by_rules, *_asserted(run, read, by_model)], read, run.charter))


def _asserted(run: Run, read: ReadDocument, findings: list[Finding]) -> list[Finding]:
    """Where the writer seems to deny or report the words, the model must be surer than elsewhere."""

    def is_sure(finding: Finding) -> bool:
        return discounted(finding.score, _GUARDED_ODDS) >= threshold(run, "bias").review

    if all(map(is_sure, findings)):  # Finding the guards reads every sentence again.
        return findings
    guarded = run.tools.rules.guarded(BIAS_RULES, read.sentences)
    return [finding for finding in findings if is_sure(finding) or (finding.field, finding.span[0]) not in guarded]


def _from_rule(read: ReadDocument, hit: Hit, score: float) -> Finding:
    words = read.document.fields[hit.field][hit.start : hit.end]
    replacement = hit.replacement and with_capitals_of(words, hit.replacement)
    suggestion = replacement or hit.rule.advice or _general_advice(hit, replacement)
    return rule_finding(read, hit, suggestion=suggestion, replacement=replacement, score=score)


def _general_advice(hit: Hit, replacement: str | None) -> str:
    return _DELETE[hit.language] if replacement == "" else str(_advice()[hit.rule.type][hit.language]["advice"])


def _from_model(run: Run, read: ReadDocument, passage: Passage) -> Iterator[Finding]:
    score, limits = passage.score("bias"), threshold(run, "bias")
    if score < limits.review:
        return
    severity = "medium" if score >= (1 + limits.review) / 2 else "low"
    if passage.score("discrimination") >= threshold(run, "discrimination").reject:
        severity = "high"
    for span in tagged_spans(run, passage, "bias"):
        bias_type = max(BIAS_TYPES, key=lambda t: passage.score(t) + passage.token_score(f"type:{t}", *span))
        wording = _advice()[bias_type][read.language]
        details = {"explanation": wording["explanation"], "suggestion": wording["advice"]}
        yield model_finding(read, passage, span, score, type=bias_type, severity=severity, **details)


@cache
def _advice() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("advice.toml").read_text(encoding="utf-8"))
