"""Forseti's routes. Each answer is our own result, which has Forseti's fields among its own."""

from collections.abc import Sequence

from fastapi import HTTPException
from pydantic import BaseModel, StrictInt

from evenhand.core.document import Document
from evenhand.core.result import Result
from evenhand.features.category.result import CategoryResult
from evenhand.features.charter.result import ValidationResult
from evenhand.server.access import Caller
from evenhand.server.gatherer import Ticket
from evenhand.server.routing import Client, Served, keyed_router
from evenhand.server.schemas import Label, Shown
from evenhand.server.service import Service

_MOST_ITEMS = 50

router = keyed_router("Forseti", "/api/v1/validate")


class Contribution(BaseModel):
    title: str
    body: str


class CharterRequest(Contribution):
    provider: str | None = None


class ValidateRequest(CharterRequest):
    category: Label | None = None


class ClassifyRequest(CharterRequest):
    current_category: Label | None = None


class ContributionItem(Contribution):
    id: Label | StrictInt
    category: Label | None = None


class ContributionsRequest(BaseModel):
    items: list[ContributionItem]
    provider: str | None = None


class ContributionsResponse(Shown):
    results: list[ValidationResult]
    total: int
    valid_count: int
    invalid_count: int


class Categories(Shown):
    categories: list[str]
    descriptions: dict[str, str]


@router.post("")
async def validate_contribution(request: ValidateRequest, service: Served, caller: Client) -> ValidationResult:
    """The charter and the category together: `confidence` is the lower of the two."""
    document = Document(request.body, request.title, category=request.category)
    (reviewed,) = await _review(service, caller, "validate", request.provider, [document])
    result = ValidationResult.model_validate(reviewed)
    result.reasoning = f"Charter: {result.reasoning} | Category: {result.category_reasoning}"
    if result.category:
        result.confidence = min(result.confidence, result.category_confidence)
    return result


@router.post("/charter", response_model=ValidationResult)
async def check_charter(request: CharterRequest, service: Served, caller: Client) -> Result:
    return (await _review(service, caller, "validate", request.provider, [Document(request.body, request.title)]))[0]


@router.post("/classify", response_model=CategoryResult)
async def classify_contribution(request: ClassifyRequest, service: Served, caller: Client) -> Result:
    document = Document(request.body, request.title, category=request.current_category)
    return (await _review(service, caller, "classify", request.provider, [document]))[0]


@router.post("/batch")
async def validate_contributions(
    request: ContributionsRequest, service: Served, caller: Client
) -> ContributionsResponse:
    if not 0 < len(request.items) <= _MOST_ITEMS:
        raise HTTPException(400, f"a batch has 1 to {_MOST_ITEMS} items here: /v1/batches takes more")
    documents = [Document(item.body, item.title, item.id, item.category) for item in request.items]
    reviewed = await _review(service, caller, "validate", request.provider, documents)
    results = [ValidationResult.model_validate(result) for result in reviewed]
    valid = sum(result.is_valid for result in results)
    return ContributionsResponse(
        results=results, total=len(results), valid_count=valid, invalid_count=len(results) - valid
    )


@router.get("/categories")
async def list_categories(service: Served) -> Categories:
    categories = (await service.planner.plan(["classify"], {})).charter.categories
    return Categories(
        categories=list(categories), descriptions={name: category.description for name, category in categories.items()}
    )


async def _review(
    service: Service, caller: Caller, feature: str, provider: str | None, documents: Sequence[Document]
) -> list[Result]:
    always_a_category = {"categorize_spam": True} if feature == "validate" else {}
    plan = await service.planner.plan([feature], always_a_category | ({"provider": provider} if provider else {}))
    return await service.gatherer.review(Ticket(plan, documents, caller.id, "forseti"))
