"""Orders the risks that suit a system, and chooses actions for each."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from evenhand.features.risk.catalogue import TRAITS, ActionEntry, Catalogue, RiskEntry
from evenhand.features.risk.profile import Profile
from evenhand.features.risk.retrieval import Query

# The first risks are each of another kind, so that a short register is a broad one.
_DISTINCT = 5
_REPEAT_DISCOUNT = 0.35
# How much the nearest entry's cosine moves its subdomain, in log odds.
_RETRIEVAL_WEIGHT = 2.0
# Added to a cosine: an entry written for this sector or this kind of system says more than one that suits any.
_SECTOR_BONUS, _KIND_BONUS, _OWN_BONUS, _SINGLE_RISK_BONUS = 0.15, 0.08, 0.15, 0.3
_SECTORS = frozenset(TRAITS[TRAITS.index("hiring") :]) - {"commerce"}
# Each subdomain's entries are written commonest first, which settles near ties.
_ORDER_PENALTY = 0.04
# Decisions about people that nobody reviews are a loss of agency in themselves, whatever the sector.
_UNREVIEWED_BOOST = 10.0


@dataclass(frozen=True)
class Ranked:
    entry: RiskEntry
    score: float


@dataclass(frozen=True)
class Chosen:
    entry: ActionEntry
    score: float


def rank_risks(catalogue: Catalogue, profile: Profile, query: Query | None) -> list[Ranked]:
    """The head says which kinds of risk are likely; retrieval adjusts that, and picks the entries of each kind."""
    suitable = [number for number, risk in enumerate(catalogue.risks) if risk.suits(profile.traits)]
    cosines = query.near(query.risks, suitable) if query else dict.fromkeys(suitable, 0.0)
    kinds: dict[str, list[tuple[float, int]]] = defaultdict(list)
    alike: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for number in suitable:
        risk = catalogue.risks[number]
        fit = cosines[number] + _specificity(risk, profile) + _OWN_BONUS * (risk.id in catalogue.own)
        earlier = 0 if risk.id in catalogue.own else alike[risk.subdomain, risk.needs]
        alike[risk.subdomain, risk.needs] += 1
        kinds[risk.subdomain].append((fit - _ORDER_PENALTY * min(earlier, 4), number))
    weights = {
        code: profile.subdomains[code] * math.exp(_RETRIEVAL_WEIGHT * max(cosines[number] for _, number in own))
        for code, own in kinds.items()
    }
    if {"unreviewed", "scores"} <= profile.traits:
        weights["5.2"] *= _UNREVIEWED_BOOST
    total, leading = sum(weights.values()), sorted(weights, key=weights.__getitem__, reverse=True)[:_DISTINCT]
    places = [
        (not place and code in leading, weights[code] / total * _REPEAT_DISCOUNT**place, number)
        for code, own in kinds.items()
        for place, (_, number) in enumerate(sorted(own, reverse=True))
    ]
    ranked, score = [], 1.0
    for _, share, number in sorted(places, reverse=True):
        score = min(score, math.sqrt(share))
        ranked.append(Ranked(catalogue.risks[number], round(score, 4)))
    return ranked


def _specificity(risk: RiskEntry, profile: Profile) -> float:
    # The more traits would do, the less any of them says.
    bonuses = ((_SECTOR_BONUS if g & profile.traits & _SECTORS else _KIND_BONUS) / len(g) ** 0.3 for g in risk.groups)
    return sum(bonuses)


def choose_actions(
    catalogue: Catalogue, profile: Profile, query: Query | None, risks: list[Ranked], count: int
) -> dict[str, list[Chosen]]:
    """For each risk, its best action under each RMF function before a second under any."""
    numbers = {
        risk.entry.id: [n for n in catalogue.treating[risk.entry.id] if catalogue.actions[n].suits(profile.traits)]
        for risk in risks
    }
    wanted = sorted({number for own in numbers.values() for number in own})
    cosines = query.near(query.actions, wanted) if query and wanted else dict.fromkeys(wanted, 0.0)
    chosen: dict[str, list[Chosen]] = {}
    used: set[str] = set()
    for risk_id, own in numbers.items():
        waiting = [_scored(catalogue, number, cosines[number]) for number in own]
        picked: list[Chosen] = []
        while waiting and len(picked) < count:
            functions = {one.entry.function for one in picked}
            best = max(waiting, key=lambda c: (c.entry.function not in functions, c.entry.id not in used, c.score))
            waiting.remove(best)
            picked.append(best)
        used.update(one.entry.id for one in picked)
        chosen[risk_id] = picked
    return chosen


def _scored(catalogue: Catalogue, number: int, cosine: float) -> Chosen:
    action = catalogue.actions[number]
    bonus = _SINGLE_RISK_BONUS * (len(action.treats) == 1) + _OWN_BONUS * (action.id in catalogue.own)
    return Chosen(action, round(min(1.0, 0.35 + 0.35 * max(0.0, cosine) + bonus), 4))
