"""The EU AI Act as data, and which of its provisions a description's cues meet."""

import hashlib
import tomllib
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict

from evenhand.core.charter import Wording
from evenhand.core.document import Excerpt
from evenhand.features.risk.cues import Statement
from evenhand.features.risk.result import Tier
from evenhand.features.risk.wording import DATA

# Cues further apart than this many sentences are taken to be about different things.
_NEAR = 2


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class ProvisionRule(_Entry):
    id: str
    tier: Tier
    when: tuple[str, ...]
    topic: str | None = None
    lifts: tuple[str, ...] = ()
    basis: Wording
    reason: Wording
    question: Wording

    @cached_property
    def conditions(self) -> list[tuple[list[set[str]], set[str]]]:
        """For each entry of `when`, the groups of cues of which one is needed, and the cues that must be absent."""
        entries = ([term.strip() for term in entry.split("+")] for entry in self.when)
        return [
            ([set(t.split("|")) for t in terms if t[0] != "!"], {t[1:] for t in terms if t[0] == "!"})
            for terms in entries
        ]


class DutyRule(_Entry):
    article: str
    who: Literal["provider", "deployer", "both"]
    after: tuple[str, ...] = ()
    applies_from: date
    duty: Wording

    def follows(self, provision_id: str) -> bool:
        return any(provision_id == own or (own[-1] == "." and provision_id.startswith(own)) for own in self.after)


class Act(_Entry):
    provision: tuple[ProvisionRule, ...]
    duty: tuple[DutyRule, ...]


@cache
def packaged_act() -> Act:
    return Act.model_validate(tomllib.loads((DATA / "act.toml").read_text(encoding="utf-8")))


@cache
def data_version() -> str:
    """Changes whenever the cues, the provisions or the heads do."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(DATA.iterdir()))).hexdigest()[:12]


def provisions_met(statements: Sequence[Statement]) -> Iterator[tuple[ProvisionRule, int, Excerpt]]:
    """Each time that a rule is met: the sentence's number, and the words that the rule rests on."""
    title = {name for statement in statements if statement.excerpt.field == "title" for name in statement.cues}
    for at, statement in enumerate(statements):
        if not statement.cues:
            continue
        near = title.union(*(other.cues for other in statements[max(0, at - _NEAR) : at + _NEAR + 1]))
        for rule in packaged_act().provision:
            for needed, barred in rule.conditions:
                if needed[0].isdisjoint(statement.cues) or not barred.isdisjoint(near):
                    continue
                if all(group & near for group in needed):
                    yield rule, at, _words(statement, needed)
                    break


def _words(statement: Statement, needed: list[set[str]]) -> Excerpt:
    """From the first cue to the last, or the sentence when one of them is in another."""
    sentence = statement.excerpt
    spans = [min((statement.cues[name] for name in group & statement.cues.keys()), default=None) for group in needed]
    found = [span for span in spans if span]
    if len(found) < len(spans):
        return sentence
    start, end = min(start for start, _ in found), max(end for _, end in found)
    return Excerpt(sentence.field, start, sentence.text[start - sentence.start : end - sentence.start])
