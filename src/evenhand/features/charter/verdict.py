"""Turns findings into a verdict, and into reasons that the author could be sent."""

from collections import defaultdict
from collections.abc import Sequence

from evenhand.core.charter import Charter, in_language
from evenhand.core.finding import Finding
from evenhand.core.labels import quoted
from evenhand.features.charter.result import ValidationResult, Verdict
from evenhand.features.charter.wording import AT_FAULT, UNREAD, VERDICTS
from evenhand.features.reading import ReadDocument

NEVER_REJECTS = ("off_topic", "false_information")
_QUOTATIONS_A_RULE = 3


def verdict_of(findings: Sequence[Finding]) -> Verdict:
    if any(finding.severity == "high" and finding.type not in NEVER_REJECTS for finding in findings):
        return "reject"
    return "review" if any(finding.severity != "low" for finding in findings) else "accept"


def is_spam(findings: Sequence[Finding]) -> bool:
    """Whether spam alone would reject it."""
    return verdict_of([finding for finding in findings if finding.type == "spam"]) == "reject"


def conclude(result: ValidationResult, read: ReadDocument, charter: Charter) -> None:
    breaches = [finding for finding in result.findings if finding.severity != "low"]
    unread = bool(read.other_language or read.document.not_checked)
    result.verdict = verdict_of(breaches)
    if unread and result.verdict == "accept":
        result.verdict = "review"
    result.violations = _violations(breaches, charter, read.language)
    reasons = [
        VERDICTS[result.verdict][read.language],
        *result.violations,
        *([UNREAD[read.language]] if unread else []),
    ]
    result.reasoning = " ".join(reasons)
    if breaches:
        result.confidence = max(finding.score for finding in breaches)
    elif unread or not read.passages:
        result.confidence = 0.5
    else:
        result.confidence = round(1 - max(result.scores.get(name, 0.0) for name in charter.rules), 4)


def _violations(breaches: Sequence[Finding], charter: Charter, language: str) -> list[str]:
    words: dict[str, list[str]] = defaultdict(list)
    for finding in breaches:
        words[finding.type].append(finding.text_span)
    violations = []
    for ground, spans in words.items():
        clause = in_language(charter.rules[ground].description, language)
        quotations = ", ".join(quoted(span, language) for span in list(dict.fromkeys(spans))[:_QUOTATIONS_A_RULE])
        violations.append(
            clause if ground == "off_topic" else AT_FAULT[language].format(clause=clause, words=quotations)
        )
    return violations
