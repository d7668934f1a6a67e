"""Turns catalogue entries into one system's register: severities with their reasons, and quotations."""

from collections.abc import Sequence

from evenhand.core.charter import in_language
from evenhand.core.document import Excerpt
from evenhand.features.risk.catalogue import RiskEntry
from evenhand.features.risk.cues import Statement
from evenhand.features.risk.heads import packaged_heads
from evenhand.features.risk.profile import Profile
from evenhand.features.risk.ranking import Chosen, Ranked
from evenhand.features.risk.result import LEVELS, Level, Quote, Recommendation, Risk, Tier
from evenhand.features.risk.wording import wording

_LONGEST_QUOTE = 500
_AT_STAKE = {"prohibited": ("safety", "rights", "privacy", "dignity"), "high": ("safety",)}
_TOUCHES_PEOPLE = frozenset(
    {"scores", "biometric", "monitors", "physical", "health", "children", "military", "science", "acts", "media"}
    | {"chat", "recommends", "police", "frontier"}
)


def risk_of(ranked: Ranked, rank: int, profile: Profile, tier: Tier) -> Risk:
    entry, language = ranked.entry, profile.read.language
    severity, reason = _severity(entry, profile, tier)
    return Risk(
        id=entry.id,
        risk_name=in_language(entry.name, language),
        description=in_language(entry.description, language),
        subdomain=entry.subdomain,
        domain=wording("domain", language)[entry.subdomain[0]],
        category=f"{entry.subdomain} > {wording('subdomain', language)[entry.subdomain]}",
        severity=severity,
        severity_reason=reason,
        quote=Quote.of(_raised_by(entry, profile)),
        score=ranked.score,
        rank=rank,
        text=entry.text(language),
    )


def recommendations_of(risk: Risk, actions: Sequence[Chosen], language: str) -> list[Recommendation]:
    """The first action has the risk's own priority, and the others one level less."""
    return [
        Recommendation(
            id=chosen.entry.id,
            risk_id=risk.id,
            function=chosen.entry.function,
            nist_id=chosen.entry.nist,
            action=(action := in_language(chosen.entry.text, language)),
            priority=_moved(risk.severity, -1 if rank else 0),
            score=chosen.score,
            rank=rank,
            text=f"{chosen.entry.nist}: {action}",
        )
        for rank, chosen in enumerate(actions)
    ]


def _severity(entry: RiskEntry, profile: Profile, tier: Tier) -> tuple[Level, str]:
    """The catalogue's level, moved by one for the first circumstance that bears on this kind of harm."""
    say = wording("severity", profile.read.language)
    reason = say[entry.severity].format(harm=wording("harm", profile.read.language)[entry.harm])
    circumstances = (
        ("unreviewed", 1, "unreviewed" in profile.traits and entry.harm in ("safety", "rights", "money", "service")),
        ("children", 1, "children" in profile.traits and entry.harm in ("safety", "privacy", "dignity", "rights")),
        ("stakes", 1, entry.harm in _AT_STAKE.get(tier, ())),
        ("routine", -1, tier == "minimal" and profile.traits.isdisjoint(_TOUCHES_PEOPLE) and not entry.needs),
    )
    for name, step, applies in circumstances:
        if applies and (moved := _moved(entry.severity, step)) != entry.severity:
            return moved, f"{reason} {say[name]}"
    return entry.severity, reason


def _moved(level: Level, step: int) -> Level:
    return LEVELS[min(max(LEVELS.index(level) + step, 0), len(LEVELS) - 1)]


def _raised_by(entry: RiskEntry, profile: Profile) -> Excerpt:
    """In the part that most suggests this kind of risk, the sentence whose words do."""
    needed = set().union(*entry.groups) & profile.traits

    def weight(statement: Statement) -> float:
        opinions = packaged_heads().predict([statement], None)
        suggests = opinions["subdomain"][entry.subdomain] * opinions["system"]["system"]
        return float(suggests * (1 + len(needed & statement.cues.keys())) * (1 + len(statement.cues)) ** 0.5)

    part = max(
        profile.parts, key=lambda p: p.system * p.opinions["subdomain"][entry.subdomain] * (1 + len(needed & p.cues))
    )
    sentence = (max(part.statements, key=weight) if part.statements[1:] else part.statements[0]).excerpt
    return Excerpt(sentence.field, sentence.start, sentence.text[:_LONGEST_QUOTE])
