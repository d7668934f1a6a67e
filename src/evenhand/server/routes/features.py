"""Every feature by name, answered at once."""

from typing import Annotated

from evenhand.core.result import Result
from evenhand.features.installed import feature_names, load_feature
from evenhand.features.shape import Feature
from evenhand.server.files.uploads import read_single
from evenhand.server.routing import Client, Served, keyed_router
from evenhand.server.schemas import MULTIPART, Choices, DocumentIn, FileChoices, Shown

router = keyed_router("features", "/v1/features")


class ReviewRequest(DocumentIn, Choices):
    store: bool = True
    """With false, nothing is kept, and the run cannot be looked up."""


class FileReviewRequest(FileChoices):
    store: bool = True


class FeatureView(Shown):
    name: str
    input_types: list[str]
    options: list[str]
    """Those that a request may set."""


@router.get("")
async def list_features(service: Served) -> list[FeatureView]:
    return [
        FeatureView(
            name=name,
            input_types=list(dict.fromkeys(workflow.input_type for workflow in load_feature(name).workflows)),
            options=service.planner.options_of(name),
        )
        for name in feature_names()
    ]


def _add_routes(name: str, feature: Feature) -> None:
    """A pair for each feature, so that each has its own result in the OpenAPI document."""

    @router.post(f"/{name}", name=name, response_model=feature.result_model)
    async def review(request: ReviewRequest, service: Served, caller: Client) -> Result:
        """A document that cannot be reviewed gives a result whose status is `failed`."""
        plan = await service.planner.plan([name], request.options, request.charter)
        return await service.review(plan, request.document(), caller.id if request.store else None)

    @router.post(f"/{name}/upload", name=f"{name}_file", response_model=feature.result_model)
    async def review_file(request: Annotated[FileReviewRequest, MULTIPART], service: Served, caller: Client) -> Result:
        """For a file that holds one document: a text, a Word document, a PDF or a picture."""
        plan = await service.planner.plan([name], request.parsed_options(), request.charter)
        document = await service.gatherer.read(read_single, request.file, service.engine)
        return await service.review(plan, document, caller.id if request.store else None)


for _name in feature_names():
    _add_routes(_name, load_feature(_name))
