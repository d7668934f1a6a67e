"""Translation by a language model."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from evenhand.core.document import FieldName
from evenhand.core.text import Edit, apply_edits
from evenhand.features.consulting import Prose, ask_each
from evenhand.features.pieces import Piece, pieces_of
from evenhand.features.shape import Run
from evenhand.features.translation.attempt import Attempt
from evenhand.features.translation.literals import is_intact, words
from evenhand.tools.llm.questions import Question

_PROMPT = Path(__file__).parent / "prompts" / "translate.toml"
_FEW_WORDS = 4
_LENGTH_RATIO = 3


class Translated(BaseModel):
    title: Prose = ""
    text: Prose = ""


def translate_by_provider(run: Run, attempts: Sequence[Attempt]) -> None:
    pieces = [[piece for piece in pieces_of(run, one.document) if words(_joined(piece))] for one in attempts]
    questions = [[_question(attempt, piece) for piece in own] for attempt, own in zip(attempts, pieces, strict=True)]
    for attempt, own, answers in zip(attempts, pieces, ask_each(run, questions), strict=True):
        edits: dict[FieldName, list[Edit]] = {"title": [], "text": []}
        for piece, answer in zip(own, answers, strict=True):
            answer.record_on(attempt.result)
            for excerpt in piece.excerpts if answer.value else ():
                edits[excerpt.field].append((excerpt.start, excerpt.end, getattr(answer.value, excerpt.field).strip()))
        if all(answer.value for answer in answers):
            fields = {name: apply_edits(text, edits[name]) for name, text in attempt.document.fields.items()}
            if not attempt.finish(fields):
                attempt.result.degrade(f"{run.llm.name}: it gave the text back unchanged")


def _joined(piece: Piece) -> str:
    return "\n".join(piece.data.values())


def _question(attempt: Attempt, piece: Piece) -> Question[Translated]:
    context = {"source": attempt.source, "target": attempt.target}
    return Question(_PROMPT, Translated, piece.data, context, check=partial(_fault, piece))


def _fault(piece: Piece, reply: Translated) -> str | None:
    for field, original in piece.data.items():
        translation = getattr(reply, field)
        before, after = words(original), words(translation)
        if before and not after:
            return f"the {field} is missing"
        if before == after and len(before) > _FEW_WORDS:
            return f"the {field} was not translated"
        if not is_intact(original, translation):
            return f"a placeholder, link or number of the {field} was lost, changed or added"
        # Scripts differ in bytes far less than in characters.
        shorter, longer = sorted(len(text.encode()) for text in (original, translation))
        if longer > _LENGTH_RATIO * shorter + 40:
            return f"the {field} is far {'shorter' if len(translation) < len(original) else 'longer'} than the original"
    return None
