"""Settles the EU AI Act tier: the rules propose, the head checks them and fills their gaps, exceptions lift."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from evenhand.core.charter import in_language
from evenhand.core.document import Excerpt
from evenhand.features.risk.act import ProvisionRule, packaged_act, provisions_met
from evenhand.features.risk.profile import Part, Profile
from evenhand.features.risk.result import ActScreening, Duty, Provision, Quote, Tier
from evenhand.features.risk.wording import wording

VAGUE, NONE = "vague", "none"
"""The provision head's two labels that are not provisions."""

_GRAVE: tuple[Tier, ...] = ("prohibited", "high")
_ORDER: tuple[Tier, ...] = ("prohibited", "high", "unclear", "limited", "minimal")
# The head's probability for a tier (or a graver one) under which a rule is set aside, and from which it needs none.
_DOUBTS_RULE: Mapping[Tier, float] = {"prohibited": 0.08, "high": 0.12, "limited": 0.15, "unclear": 0.01, "minimal": 0}
_SUFFICES: Mapping[Tier, float] = {"prohibited": 0.6, "high": 0.5, "limited": 0.5}
_SUFFICES_OFF_TOPIC = 0.65
_LEAVES_OPEN = 0.45
_VAGUE_FROM = 0.4
_NEAR = 2


@dataclass(frozen=True)
class _Ground:
    rule: ProvisionRule
    words: Excerpt
    source: str
    chance: float
    settled: bool = True

    @property
    def tier(self) -> Tier:
        return self.rule.tier if self.settled else "unclear"


def screen(profile: Profile) -> ActScreening:
    language = profile.read.language
    say = wording("act", language)
    if not profile.parts:
        return _undecided(say, "no_system")
    grounds = _grounds(profile)
    if not grounds and all(part.opinions["provision"][VAGUE] >= _VAGUE_FROM for part in profile.parts):
        return _undecided(say, "vague")
    duties = _duties(grounds, language)
    if not grounds:
        reasons = {"basis": say["minimal_basis"], "reason": say["minimal"], "question": say["minimal_question"]}
        return ActScreening(tier="minimal", quote=None, provisions=[], duties=duties, notice=say["notice"], **reasons)
    provisions = [_provision(ground, language) for ground in grounds]
    first = provisions[0]
    return ActScreening(
        tier=first.tier,
        basis=first.basis,
        reason=first.reason,
        quote=first.quote,
        provisions=provisions,
        duties=duties,
        question=in_language(grounds[0].rule.question, language),
        notice=say["notice"],
    )


def _undecided(say: Mapping[str, str], why: str) -> ActScreening:
    return ActScreening(
        basis=say[f"{why}_basis"], reason=say[why], question=say["vague_question"], notice=say["notice"]
    )


def _grounds(profile: Profile) -> list[_Ground]:
    """One for each provision that stands, the deciding one first."""
    part_of = {id(statement): part for part in profile.parts for statement in part.statements}
    met = list(provisions_met(profile.statements))
    lifted = {(name, near) for rule, at, _ in met for name in rule.lifts for near in range(at - _NEAR, at + _NEAR + 1)}
    grounds: dict[str, _Ground] = {}
    for rule, at, words in met:
        part = part_of.get(id(profile.statements[at]))
        if part and (rule.id, at) not in lifted and _chance(part, rule.tier) >= _DOUBTS_RULE[rule.tier]:
            ground = _Ground(rule, words, rule.id, part.opinions["provision"].get(rule.id, 0.0))
            if rule.id not in grounds or ground.chance > grounds[rule.id].chance:
                grounds[rule.id] = ground
    barred = {name for name, _ in lifted}
    for ground in sorted((g for part in profile.parts for g in _by_model(part, profile, barred)), key=_precedence):
        if not any(_covers(other, ground) for other in grounds.values()):
            grounds.setdefault(ground.rule.id, ground)
    standing = sorted(grounds.values(), key=_precedence)
    # An exception explains a low tier. Beside a grave one it would only mislead.
    return [ground for ground in standing if not (ground.rule.lifts and standing[0].tier in _GRAVE)]


def _precedence(ground: _Ground) -> tuple[int, float]:
    return _ORDER.index(ground.tier), -ground.chance


def _covers(standing: _Ground, proposed: _Ground) -> bool:
    if proposed.rule.tier == "limited":
        return standing.tier == "limited"
    return standing.rule.tier in _GRAVE and _ORDER.index(standing.tier) <= _ORDER.index(proposed.tier)


def _chance(part: Part, tier: Tier) -> float:
    """The head's probability for a tier. Transparency duties stand beside a graver tier, so that counts too."""
    tiers = {"high": _GRAVE, "limited": (*_GRAVE, "limited")}.get(tier, (tier,))
    chances = part.opinions["provision"]
    return sum(chances.get(rule.id, 0.0) for rule in packaged_act().provision if rule.tier in tiers)


def _by_model(part: Part, profile: Profile, barred: set[str]) -> Iterator[_Ground]:
    chances = part.opinions["provision"]
    for tier, enough in _SUFFICES.items():
        rules = [rule for rule in packaged_act().provision if rule.tier == tier]
        best = max(rules, key=lambda rule: chances.get(rule.id, 0.0) * (2 if rule.topic in part.cues else 1))
        subjects = {best.topic}.union(*(needed[0] for needed, _ in best.conditions))
        if best.id in barred or not subjects.isdisjoint(profile.denied):
            continue
        chance = sum(chances.get(rule.id, 0.0) for rule in rules) if tier == "limited" else _chance(part, tier)
        on_topic = best.topic in part.cues or best.topic in profile.traits
        settled = chance >= (enough if on_topic else max(enough, _SUFFICES_OFF_TOPIC))
        if settled or (tier == "high" and on_topic and chance >= _LEAVES_OPEN):
            sentence = max(part.statements, key=lambda said: (best.topic in said.cues, len(said.cues)))
            yield _Ground(best, sentence.excerpt, "model", chances.get(best.id, 0.0), settled)


def _provision(ground: _Ground, language: str) -> Provision:
    reason = in_language(ground.rule.reason, language)
    return Provision(
        basis=in_language(ground.rule.basis, language),
        tier=ground.tier,
        reason=reason if ground.settled else wording("act", language)["perhaps"].format(reason=reason),
        quote=Quote.of(ground.words),
        source=ground.source,
    )


def _duties(grounds: list[_Ground], language: str) -> list[Duty]:
    # A prohibited system has one duty, and meeting the others would not make it lawful.
    banned = [ground.rule.id for ground in grounds if ground.tier == "prohibited"]
    ids = banned or [ground.rule.id for ground in grounds if ground.settled]
    duties: dict[str, Duty] = {}
    for rule in packaged_act().duty:
        if any(map(rule.follows, ids)) or not (rule.after or banned):
            who, duty = wording("act", language)[rule.who], in_language(rule.duty, language)
            duties.setdefault(duty, Duty(article=rule.article, who=who, duty=duty, applies_from=rule.applies_from))
    return list(duties.values())
