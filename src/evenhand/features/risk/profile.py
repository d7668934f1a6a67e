"""What a description says of its system, read whole: the cues, the heads' opinions and the system's traits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evenhand.core.document import Excerpt
from evenhand.features.reading import ReadDocument
from evenhand.features.risk.cues import Statement
from evenhand.features.risk.heads import Heads, Vector

Opinions = Mapping[str, Mapping[str, float]]

STATED_TRAITS = frozenset({"unreviewed"})
"""Traits that the description must state, and that no head guesses."""

# Up to this many passages, a description is as long as those that the heads were fitted to.
_SHORT = 2
_TRAIT_FROM = 0.5
_TRAIT_WITH_CUE_FROM = 0.2
_SYSTEM_FROM = 0.15
_SURE_OF_SYSTEM_FROM = 0.6
_SYSTEM_NAMED_FROM = 0.1
_NEAR_CLEAREST = 0.7


@dataclass(frozen=True)
class Part:
    """A stretch of the description that the heads judged by itself."""

    statements: Sequence[Statement]
    embedding: Vector | None
    opinions: Opinions

    @cached_property
    def cues(self) -> set[str]:
        return {name for statement in self.statements for name in statement.cues}

    @property
    def system(self) -> float:
        return self.opinions["system"]["system"]

    @property
    def describes_system(self) -> bool:
        return self.system >= (_SYSTEM_NAMED_FROM if "named_ai" in self.cues else _SYSTEM_FROM)


@dataclass(frozen=True)
class Profile:
    read: ReadDocument
    statements: Sequence[Statement]
    parts: Sequence[Part]
    """Those that describe a system. None do in a text about something else."""

    @cached_property
    def cues(self) -> set[str]:
        return {name for statement in self.statements for name in statement.cues}

    @property
    def is_doubtful(self) -> bool:
        """Whether what passed for a system may be none."""
        return all(part.system < _SURE_OF_SYSTEM_FROM and "named_ai" not in part.cues for part in self.parts)

    @cached_property
    def denied(self) -> set[str]:
        """Cues that are only ever mentioned to be denied."""
        return {name for statement in self.statements for name in statement.denied} - self.cues

    @cached_property
    def subdomains(self) -> dict[str, float]:
        """Halfway between the parts' mean and their peak, so that one telling paragraph is not drowned."""
        codes = list(self.parts[0].opinions["subdomain"])
        chances = np.array([[part.opinions["subdomain"][code] for code in codes] for part in self.parts])
        weights = np.array([part.system for part in self.parts]) ** 2
        blend = weights @ chances / weights.sum() + (chances * weights[:, None]).max(axis=0)
        return dict(zip(codes, (blend / blend.sum()).tolist(), strict=True))

    @cached_property
    def traits(self) -> frozenset[str]:
        found = {
            trait
            for part in self.parts
            for trait, chance in part.opinions["trait"].items()
            if chance >= (_TRAIT_WITH_CUE_FROM if trait in part.cues else _TRAIT_FROM)
        } - self.denied
        found |= self.cues & STATED_TRAITS
        return frozenset(found | ({"generates"} if found & {"media", "chat"} else set()))


def profile_of(read: ReadDocument, statements: Sequence[Statement], heads: Heads) -> Profile:
    parts = [Part(own, embedding, _opinions(heads, own, embedding)) for own, embedding in _stretches(read, statements)]
    # Among many passages of background, some pass for a system by chance. They must not outvote a clear one.
    least = _NEAR_CLEAREST * max((part.system for part in parts), default=0.0)
    kept = [part for part in parts if part.describes_system and (part.system >= least or "named_ai" in part.cues)]
    return Profile(read, statements, kept)


def _opinions(heads: Heads, statements: Sequence[Statement], embedding: Vector | None) -> Opinions:
    """Background in a passage blurs its embedding, so the words of its telling sentences get an equal say on risks."""
    opinions = heads.predict(statements, embedding)
    if len(statements) > 1:
        chances = [heads.predict([statement], None)["system"]["system"] for statement in statements]
        least = _NEAR_CLEAREST * max(chances)
        telling = [statement for statement, chance in zip(statements, chances, strict=True) if chance >= least]
        if len(telling) < len(statements):
            by_words = heads.predict(telling, None)["subdomain"]
            opinions["subdomain"] = {code: (own + by_words[code]) / 2 for code, own in opinions["subdomain"].items()}
    return opinions


def _stretches(
    read: ReadDocument, statements: Sequence[Statement]
) -> Iterator[tuple[Sequence[Statement], Vector | None]]:
    if not read.passages:
        yield from ((statements[at : at + 4], None) for at in range(0, len(statements), 4))
    elif sum(excerpt.field == "text" for excerpt, _ in read.passages) <= _SHORT:
        yield statements, read.embedding
    else:
        at = 0
        for passage, reading in read.passages:
            first = at
            while at < len(statements) and _within(statements[at].excerpt, passage):
                at += 1
            yield statements[first:at], reading.embedding


def _within(sentence: Excerpt, passage: Excerpt) -> bool:
    return sentence.field == passage.field and sentence.end <= passage.end
