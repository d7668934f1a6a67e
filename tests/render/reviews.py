"""Results made by hand, so that no test of a writer hangs on a model's score."""

from evenhand.core.document import Document
from evenhand.core.finding import Finding
from evenhand.core.labels import quoted
from evenhand.core.source import Source
from evenhand.features.bias.result import BiasResult
from evenhand.features.charter.result import ValidationResult
from evenhand.features.privacy.result import AnonymizationResult
from evenhand.features.wording.result import CorrectionResult
from evenhand.render.review import Review


def finding(document, words, kind="attack", field="text", **details):
    start = document.fields[field].index(words)
    details = {"severity": "high", "explanation": f"{quoted(words, 'en')} is at fault.", "source": "t.rule"} | details
    return Finding.at(document, field, start, start + len(words), type=kind, **details)


def validated(document, *at_fault, **fields):
    return ValidationResult.of(
        document,
        findings=[finding(document, words, suggestion=f"Drop {words}") for words in at_fault],
        verdict="reject" if at_fault else "accept",
        reasoning=" ".join(quoted(words, "fr") for words in at_fault),
        **fields,
    )


def masked(document, masks):
    findings = [
        finding(document, words, placeholder[1:].split("_")[0], field, replacement=placeholder)
        for field, text in document.fields.items()
        for words, placeholder in masks.items()
        if words in text
    ]
    return AnonymizationResult.of(document, findings=findings, entity_mapping={new: old for old, new in masks.items()})


def corrected(document, changes):
    findings = [finding(document, old, "spelling", replacement=new) for old, new in changes.items()]
    return CorrectionResult.of(document, findings=findings, corrected=document.text + " ", changes=list(changes))


def biased(source, *at_fault):
    source = source if isinstance(source, Source) else Source(Document(source))
    findings = [finding(source.document, words, "age", suggestion="Rephrase") for words in at_fault]
    return Review(source, {"bias": BiasResult.of(source.document, findings=findings)})
