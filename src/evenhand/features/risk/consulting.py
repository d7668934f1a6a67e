"""What a named provider adds: another order for the risks, and actions put in the system's own terms."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from pydantic import BaseModel

from evenhand.features.consulting import Remark, literals, voice
from evenhand.features.pieces import PIECE_LENGTH
from evenhand.features.risk.profile import Profile
from evenhand.features.risk.ranking import Ranked
from evenhand.features.risk.result import RiskResult
from evenhand.features.shape import Run
from evenhand.tools.llm.questions import Question

_PROMPTS = Path(__file__).with_name("prompts")
_SPARE_CANDIDATES = 12
_MOST_CANDIDATES = 30
_MOST_TAILORED = 24

Case = tuple[Profile, RiskResult]


class Order(BaseModel):
    risk_ids: list[str]


class TailoredAction(BaseModel):
    id: str
    action: Remark


class Tailoring(BaseModel):
    actions: list[TailoredAction]


def rerank(run: Run, cases: Sequence[Case], rankings: Sequence[list[Ranked]], top_k: int) -> list[list[Ranked]]:
    """Each ranking with the provider's choices first. The scores stay in order: they belong to the places."""
    offered = [ranking[: min(top_k + _SPARE_CANDIDATES, _MOST_CANDIDATES)] for ranking in rankings]
    questions = [
        Question(
            _PROMPTS / "risk_rerank.toml",
            Order,
            {
                "description": _description(*case),
                "risks": [{"id": r.entry.id, "risk": r.entry.text("en")} for r in own],
            },
            voice(run, case[0].read.language) | {"top_k": top_k},
        )
        for case, own in zip(cases, offered, strict=True)
    ]
    reranked = []
    for (_, result), ranking, own, answer in zip(cases, rankings, offered, run.llm.ask(questions), strict=True):
        answer.record_on(result, "reranking")
        named = list(dict.fromkeys(answer.value.risk_ids)) if answer.value else []
        known = {risk.entry.id for risk in own}
        _note_dropped(result, "Risks", len(set(named) - known))
        places = {risk_id: place for place, risk_id in enumerate(named) if risk_id in known}
        ordered = sorted(ranking, key=lambda risk: places.get(risk.entry.id, len(named)))
        reranked.append([replace(risk, score=was.score) for risk, was in zip(ordered, ranking, strict=True)])
    return reranked


def tailor(run: Run, cases: Sequence[Case]) -> None:
    """Sets `tailored` on the first actions of each result. The catalogue's wording stays beside it."""
    offered = [_first_actions(result) for _, result in cases]
    questions = [
        Question(
            _PROMPTS / "risk_actions.toml",
            Tailoring,
            {
                "description": _description(*case),
                "actions": [{"id": name, "action": text} for name, text in own.items()],
            },
            voice(run, case[0].read.language),
        )
        for case, own in zip(cases, offered, strict=True)
    ]
    for (_, result), own, answer in zip(cases, offered, run.llm.ask(questions), strict=True):
        answer.record_on(result, "tailored_actions")
        given = {one.id: one.action for one in answer.value.actions if one.action} if answer.value else {}
        said = literals(f"{result.title}\n{result.text}")
        kept = {
            name: text for name, text in given.items() if name in own and literals(text) <= said | literals(own[name])
        }
        _note_dropped(result, "Actions", len(given) - len(kept))
        for items in result.rmf_recommendations.values():
            for item in items:
                item.tailored = kept.get(item.id)


def _first_actions(result: RiskResult) -> dict[str, str]:
    actions = {item.id: item.action for own in result.rmf_recommendations.values() for item in own}
    return dict(islice(actions.items(), _MOST_TAILORED))


def _description(profile: Profile, result: RiskResult) -> str:
    """The whole of it or, when it is too long, the sentences that say most about the system."""
    whole = f"{result.title}\n{result.text}".strip()
    if len(whole) <= PIECE_LENGTH:
        return whole
    result.skip(warning=f"The language model read only the {PIECE_LENGTH:,} characters that say most about the system.")
    room, kept = PIECE_LENGTH, {}
    for at, statement in sorted(enumerate(profile.statements), key=lambda pair: -len(pair[1].cues)):
        # Whole sentences only: half a name or an address might not be masked.
        if len(statement.excerpt.text) < room:
            kept[at] = statement.excerpt.text
            room -= len(kept[at]) + 1
    return " ".join(kept[at] for at in sorted(kept)) or whole[:PIECE_LENGTH].rpartition(" ")[0]


def _note_dropped(result: RiskResult, what: str, count: int) -> None:
    if count:
        result.warnings.append(
            f"{what} from the language model that go beyond what it was given were dropped: {count}."
        )
