"""What the features that find things with both the rules and the model share."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from evenhand.core.document import Document, FieldName
from evenhand.core.finding import Finding
from evenhand.features.evidence import Passage, covered, threshold
from evenhand.features.reading import ReadDocument, read_documents
from evenhand.features.shape import Run
from evenhand.tools.rules.protocol import Hit, RuleSet


def read_with_hits(
    run: Run, documents: Sequence[Document], *rule_sets: RuleSet
) -> list[tuple[ReadDocument, list[Hit]]]:
    # The rules go first, while the encoder may still be at work.
    sentences = [read.sentences for read in read_documents(run, documents, encode=False)]
    by_set = [run.tools.rules.match(rule_set, sentences) for rule_set in rule_sets]
    return [(read, [*chain(*hits)]) for read, *hits in zip(read_documents(run, documents), *by_set, strict=True)]


def unsilenced(run: Run, hits: Iterable[Hit]) -> tuple[list[Hit], set[tuple[FieldName, int]]]:
    """The hits that the charter keeps, and the places of the others, where the model must be silent too."""
    kept: list[Hit] = []
    silenced: list[Hit] = []
    for hit in hits:
        (silenced if hit.rule.id in run.charter.silenced_rules else kept).append(hit)
    return kept, covered(silenced)


def rule_finding(read: ReadDocument, hit: Hit, **details: Any) -> Finding:
    rule = hit.rule
    from_rule = {"type": rule.type, "severity": rule.severity, "explanation": rule.explanation, "source": rule.id}
    return Finding.at(read.document, hit.field, hit.start, hit.end, **from_rule | details)


def tagged_spans(run: Run, passage: Passage, tag: str) -> list[tuple[int, int]]:
    return passage.marked(tag, threshold(run, f"token:{tag}").review)


def model_finding(read: ReadDocument, passage: Passage, span: tuple[int, int], score: float, **details: Any) -> Finding:
    return Finding.at(read.document, passage.excerpt.field, *span, score=round(score, 4), source="model", **details)
