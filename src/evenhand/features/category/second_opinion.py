"""A language model's choice of category."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, WithJsonSchema, create_model

from evenhand.features.category.classifier import Choice, category_named, given_category
from evenhand.features.category.result import CategoryResult
from evenhand.features.consulting import Confidence, Prose, Remark, escalates, voice
from evenhand.features.pieces import Piece, pieces_of
from evenhand.features.reading import ReadDocument
from evenhand.features.shape import Run
from evenhand.tools.llm.questions import Question

_PROMPT = Path(__file__).parent / "prompts" / "category.toml"
_UNSURE_BELOW = 0.4


class Sorting(BaseModel):
    category: Prose = ""
    category_reason: Remark = ""
    category_confidence: Confidence = 0.5


def one_of(names: Sequence[str]) -> Any:
    """A string that the schema holds to these names. A model that gives another spoils only this field."""
    return Annotated[Prose, WithJsonSchema({"type": "string", **({"enum": list(names)} if names else {})})]


def category_context(run: Run, read: ReadDocument) -> dict[str, Any]:
    categories = {name: category.description for name, category in run.charter.categories.items()}
    return {**voice(run, read.language), "community": run.charter.community, "categories": categories}


def category_data(read: ReadDocument, piece: Piece) -> dict[str, Any]:
    given = given_category(read)
    return {**piece.data, **({"author_category": given} if given else {})}


def choice_of(run: Run, read: ReadDocument, sorting: Sorting) -> Choice | None:
    """None if the model named none of the charter's categories."""
    name = category_named(run, sorting.category)
    if name is None:
        return None
    given = given_category(read)
    original = given if category_named(run, given) != name else None
    return Choice(name, original, sorting.category_confidence, sorting.category_reason)


def consult(run: Run, reads: Sequence[ReadDocument], results: Sequence[CategoryResult]) -> None:
    chosen = [
        (read, result)
        for read, result in zip(reads, results, strict=True)
        if read.sentences and escalates(run, read, partial(_unsure, result))
    ]
    reply = _reply_model(tuple(run.charter.categories))
    questions = [
        Question(_PROMPT, reply, category_data(read, pieces_of(run, read.document)[0]), category_context(run, read))
        for read, _ in chosen
    ]
    for (read, result), answer in zip(chosen, run.llm.ask(questions), strict=True):
        answer.record_on(result, "language_model")
        if answer.value and (choice := choice_of(run, read, answer.value)):
            for name, value in asdict(choice).items():
                setattr(result, name, value)
        elif answer.value:
            result.warnings.append("The language model named none of the charter's categories.")


def _unsure(result: CategoryResult) -> bool:
    return result.confidence < _UNSURE_BELOW


@lru_cache(maxsize=32)
def _reply_model(categories: tuple[str, ...]) -> type[Sorting]:
    return create_model("Sorting", __base__=Sorting, category=(one_of(categories), ""))
