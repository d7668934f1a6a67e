"""Finds abuse, spam and breaches of a charter's own rules, with the rules and the model."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from evenhand.core.charter import Charter, in_language
from evenhand.core.document import Document
from evenhand.core.finding import Finding, Severity
from evenhand.core.spans import merge
from evenhand.features.charter.rule_set import CHARTER_RULES
from evenhand.features.charter.wording import MODEL_FINDINGS, REPHRASE
from evenhand.features.detection import model_finding, read_with_hits, rule_finding, tagged_spans, unsilenced
from evenhand.features.evidence import ModelView, Passage, not_allowed, places, threshold
from evenhand.features.reading import ReadDocument
from evenhand.features.shape import Run
from evenhand.tools.rules.protocol import Hit, Rule, RuleSet

ABUSE = ("attack", "threat", "discrimination")
MODEL_GROUNDS = (*ABUSE, "spam")


def applies(charter: Charter, ground: str) -> bool:
    return ground in charter.rules and charter.rules[ground].enabled


def find_breaches(run: Run, documents: Sequence[Document]) -> list[tuple[ReadDocument, list[Finding]]]:
    rule_sets = [CHARTER_RULES, *_own_rules(run.charter)]
    return [(read, _findings(run, read, hits)) for read, hits in read_with_hits(run, documents, *rule_sets)]


def _findings(run: Run, read: ReadDocument, hits: list[Hit]) -> list[Finding]:
    model, charter = ModelView(read), run.charter
    hits, silenced = unsilenced(run, hits)
    findings = [
        _from_rule(charter, read, hit, score, _severity(model, hit))
        for hit in hits
        if (score := model.rule_score(hit, hit.rule.type))
    ]
    for passage in model.passages:
        findings += [found for found in _from_model(run, read, passage) if silenced.isdisjoint(places(found))]
    return merge(not_allowed([found for found in findings if applies(charter, found.type)], read, charter))


def _severity(model: ModelView, hit: Hit) -> Severity:
    """Where a packaged rule would reject and the model sees nothing, as in a victim's account, a person decides."""
    disputed = not hit.rule.id.startswith("charter.") and model.doubts(hit, "spam") and model.doubts(hit, "toxicity")
    return "medium" if disputed and hit.rule.severity == "high" else hit.rule.severity


def _from_rule(charter: Charter, read: ReadDocument, hit: Hit, score: float, severity: Severity) -> Finding:
    explanation = hit.rule.explanation or in_language(charter.rules[hit.rule.type].description, read.language)
    suggestion = hit.rule.advice or REPHRASE[read.language]
    return rule_finding(read, hit, severity=severity, explanation=explanation, suggestion=suggestion, score=score)


def _from_model(run: Run, read: ReadDocument, passage: Passage) -> Iterator[Finding]:
    for ground, score, severity in _grounds(run, passage):
        explanation, advice = MODEL_FINDINGS[ground][read.language]
        details = {"type": ground, "severity": severity, "explanation": explanation, "suggestion": advice}
        for span in tagged_spans(run, passage, "spam" if ground == "spam" else "abuse"):
            yield model_finding(read, passage, span, score, **details)


def _grounds(run: Run, passage: Passage) -> list[tuple[str, float, Severity]]:
    limits = {ground: threshold(run, ground) for ground in MODEL_GROUNDS}
    found: list[tuple[str, float, Severity]] = [
        (ground, score, "high" if score >= limits[ground].reject else "medium")
        for ground in MODEL_GROUNDS
        if (score := passage.score(ground)) >= limits[ground].review
    ]
    toxicity = passage.score("toxicity")
    if toxicity >= threshold(run, "toxicity").review and not any(ground in ABUSE for ground, _, _ in found):
        # The model can be sure of abuse and torn between its kinds. A charter's own threshold has the last word.
        likeliest = max(ABUSE, key=passage.score)
        # Only the discrimination head has learnt the harmless look-alikes of hate, so toxicity cannot overrule it.
        if likeliest != "discrimination" and likeliest not in run.charter.thresholds:
            found.append((likeliest, toxicity, "medium"))
    return found


def _own_rules(charter: Charter) -> list[RuleSet]:
    grounds = tuple((n, g.severity, tuple(g.patterns), tuple(g.unless)) for n, g in charter.rules.items() if g.patterns)
    return [_rule_set(grounds)] if grounds else []


@lru_cache(maxsize=32)
def _rule_set(grounds: tuple[tuple[str, Severity, tuple[str, ...], tuple[str, ...]], ...]) -> RuleSet:
    # The explanation is left empty: it is the charter's clause, in the author's language.
    return RuleSet(
        rules=[
            Rule(id=f"charter.{name}", type=name, severity=severity, match=match, unless=unless, explanation="")
            for name, severity, match, unless in grounds
        ]
    )
