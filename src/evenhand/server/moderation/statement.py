"""Drafts the statement of reasons that Article 17 of the Digital Services Act owes a rejected author."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from evenhand.core.charter import Charter, in_language
from evenhand.core.errors import InputError
from evenhand.core.finding import Finding
from evenhand.core.labels import quoted
from evenhand.features.charter.loading import load_charter
from evenhand.server.moderation.cases import Case
from evenhand.server.moderation.masks import MASKING
from evenhand.server.moderation.schemas import Draft, Language, Reasons

_QUOTATIONS = 3
_SHORTEST_PHRASE = 10


def draft(case: Case, charter: Charter, reasons: Reasons, *, together: bool = False) -> Draft:
    """It quotes the masked text, where there is one. `together` says that others are rejected with it."""
    language = reasons.language or case.language
    say = _sentences()[language]
    findings = [case.masked.finding(found) if case.masked else found for found in case.result.findings]
    grounds = {name: [found for found in findings if found.type == name] for name in _grounds(case, charter, reasons)}
    contact = charter.appeals and in_language(charter.appeals, language)
    complain = say["complain_to"].format(contact=contact) if contact else say["complain"]
    sections: dict[str, Iterable[str | None]] = {
        "measure": [say["measure"]],
        "facts": [say["after_notice" if reasons.after_notice else "own_initiative"], reasons.explanation],
        "grounds": _reasoned(grounds, charter, reasons, language, case.contribution.language),
        "automation": [" ".join(say[key] for key in _automation(case, grounds, together))],
        "redress": [f"- {way}" for way in (complain, say["out_of_court"], say["court"])],
    }
    subject = say["subject"].format(opening=quoted(case.opening or "…", language), reference=case.run.id[:8])
    paragraphs = ("\n".join(filter(None, [say[f"{name}_heading"], *lines])) for name, lines in sections.items())
    statement = "\n\n".join([say["title"], subject, *paragraphs])
    return Draft(statement=statement, language=language, grounds=list(grounds), has_contact=bool(contact))


def redacted(statement: str, case: Case, charter: Charter) -> str | None:
    """For a masked file: a statement can be edited, or older than the masks. None if masking failed.

    The set phrases are spared, or a Mr Court would cost the author a line about their rights.
    """
    if not (masked := case.masked):
        return None if MASKING in case.results else statement
    wordings = [charter.appeals or "", *(rule.description for rule in charter.rules.values())]
    phrases = {in_language(wording, language) for wording in wordings for language in _sentences()}
    phrases |= {part for said in _sentences().values() for each in said.values() for part in re.split(r"{\w+}", each)}
    spared = sorted((phrase for phrase in phrases if len(phrase) >= _SHORTEST_PHRASE), key=len, reverse=True)
    pieces = re.split(f"({'|'.join(map(re.escape, spared))})", statement)
    # The redactor knows whole words, and a moderator can mask a part of one.
    exact = {
        found.text_span: found.replacement or "" for found in case.results[MASKING].findings if found.text_span[2:]
    }
    for at in range(0, len(pieces), 2):
        for words in sorted(exact, key=len, reverse=True):
            pieces[at] = pieces[at].replace(words, exact[words])
        pieces[at] = masked.redact(pieces[at])
    return "".join(pieces)


def _grounds(case: Case, charter: Charter, reasons: Reasons) -> list[str]:
    rules = [name for name, rule in charter.rules.items() if rule.enabled]
    found = [finding.type for finding in case.result.findings if finding.severity != "low" and finding.type in rules]
    grounds = found if reasons.grounds is None else reasons.grounds
    if unknown := set(grounds) - set(rules):
        raise InputError(f"the charter has no rule {min(unknown)}, only {', '.join(rules)}")
    if not (grounds or reasons.legal_ground):
        raise InputError(f"choose a ground on which to reject item {case.run.position + 1}: {', '.join(rules)}")
    return grounds


def _reasoned(
    grounds: dict[str, list[Finding]], charter: Charter, reasons: Reasons, language: Language, authors: str | None
) -> Iterator[str]:
    say = _sentences()[language]
    if grounds:
        named = charter.name != load_charter().name
        yield say["named_charter" if named else "charter"].format(name=quoted(charter.name, language))
    for name, findings in grounds.items():
        yield "- " + say["clause"].format(clause=in_language(charter.rules[name].description, language))
        if spans := list(dict.fromkeys(finding.text_span for finding in findings if finding.text_span)):
            words = ", ".join(quoted(span, language, longest=200) for span in spans[:_QUOTATIONS])
            # The engine explained itself in the author's language.
            why = list(dict.fromkeys(finding.explanation for finding in findings)) if language == authors else []
            yield "  " + say["at_fault"].format(words=words, why=" ".join(why[:_QUOTATIONS])).rstrip()
        else:
            yield "  " + say["as_explained" if reasons.explanation else "as_a_whole"]
    if reasons.legal_ground:
        yield say["illegal"].format(ground=reasons.legal_ground)


def _automation(case: Case, grounds: dict[str, list[Finding]], together: bool) -> Iterator[str]:
    if case.result.status == "failed":
        yield "unchecked"
    elif not any(grounds.values()):
        yield "not_flagged"
    else:
        yield "flagged" if all(grounds.values()) else "partly_flagged"
    if case.result.metadata.escalated:
        yield "language_model"
    yield "by_a_person"
    if together:
        yield "together"


@cache
def _sentences() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("statement.toml").read_text("utf-8"))
