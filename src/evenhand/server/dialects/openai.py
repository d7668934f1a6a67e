"""OpenAI's moderation route."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from evenhand.core.errors import InputError
from evenhand.features.charter.detection import applies
from evenhand.features.charter.result import ValidationResult
from evenhand.jobs.review import new_id
from evenhand.server.dialects.scoring import score
from evenhand.server.errors import MODERATIONS_PATH, PROBLEMS
from evenhand.server.routing import Served, keyed_router
from evenhand.server.schemas import Shown

_GROUNDS = {"harassment": "attack", "harassment/threatening": "threat", "hate": "discrimination"}
_CATEGORIES = (
    *_GROUNDS,
    *("hate/threatening", "illicit", "illicit/violent", "self-harm", "self-harm/instructions", "self-harm/intent"),
    *("sexual", "sexual/minors", "violence", "violence/graphic"),
)
_OWN_GAPS = ("language", "implicit_abuse")
_Some = Field(min_length=1, max_length=256)


class TextPart(BaseModel):
    type: Literal["text"]
    text: str


class ImagePart(BaseModel):
    """Never fetched or checked."""

    type: Literal["image_url"]
    image_url: dict[str, Any]


class ModerationRequest(BaseModel):
    input: str | Annotated[list[str], _Some] | Annotated[list[TextPart | ImagePart], _Some]
    model: str | None = None


class Moderation(Shown):
    flagged: bool
    categories: dict[str, bool]
    category_scores: dict[str, float]
    category_applied_input_types: dict[str, list[Literal["text"]]]
    not_checked: list[str]
    """The categories that are false only because nothing measures them, and any other gap."""


class ModerationResponse(Shown):
    id: str
    model: str = "evenhand"
    results: list[Moderation]


class OpenAIError(BaseModel):
    message: str
    type: str
    param: str | None
    code: str | None


class OpenAIProblem(BaseModel):
    error: OpenAIError


router = keyed_router("OpenAI", problems={status: {"model": OpenAIProblem} for status in PROBLEMS})


@router.post(MODERATIONS_PATH)
async def moderate(request: ModerationRequest, service: Served) -> ModerationResponse:
    """Nothing is stored. A list of strings gets a result each; a list of parts is one input."""
    given: list[Any] = [request.input] if isinstance(request.input, str) else request.input
    pictures = any(isinstance(part, ImagePart) for part in given)
    texts = given if isinstance(given[0], str) else ["\n\n".join(p.text for p in given if isinstance(p, TextPart))]
    if pictures and not texts[0].strip():
        raise InputError("only text is moderated")
    grounds = {name: ground for name, ground in _GROUNDS.items() if applies(service.engine.charter, ground)}
    results = [_moderation(result, grounds, pictures) for result in await score(service, texts)]
    return ModerationResponse(id=f"modr-{new_id()}", results=results)


def _moderation(result: ValidationResult, grounds: dict[str, str], pictures: bool) -> Moderation:
    if result.status == "failed" and result.text.strip():
        raise InputError("; ".join(result.errors))
    breached = {finding.type for finding in result.findings if finding.severity != "low"}
    categories = {name: grounds.get(name) in breached for name in _CATEGORIES}
    gaps = [gap for gap in _OWN_GAPS if gap in result.not_checked] + (["image"] if pictures else [])
    return Moderation(
        flagged=any(categories.values()),
        categories=categories,
        category_scores={name: result.scores.get(grounds.get(name, ""), 0.0) for name in _CATEGORIES},
        category_applied_input_types={name: ["text"] if name in grounds else [] for name in _CATEGORIES},
        not_checked=[name for name in _CATEGORIES if name not in grounds] + gaps,
    )
