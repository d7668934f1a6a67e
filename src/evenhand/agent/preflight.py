"""Checks, before any work, that a document and the planned tools are fit to run."""

from evenhand.agent.router import SelectionPlan
from evenhand.core.document import Document
from evenhand.core.errors import EvenhandError, InputError, ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.tools.registry import ToolRegistry


def check_document(document: Document, settings: Settings) -> None:
    if document.error:
        raise InputError(document.error)
    if not all(isinstance(value, str) for value in document.fields.values()):
        raise InputError("the text and the title must be strings")
    limit = settings.max_text_bytes
    if len(document.text) + len(document.title) > limit or len((document.title + document.text).encode()) > limit:
        raise InputError(f"the text is over the limit of {limit:,} bytes (EVENHAND_MAX_TEXT_BYTES)")
    if document.image is not None:
        from evenhand.documents.pictures import check_picture

        check_picture(document.image, settings.max_image_pixels)
    elif not (document.text.strip() or document.title.strip()):
        raise InputError("there is neither a text nor a title")


def is_fit(document: Document, settings: Settings) -> bool:
    try:
        check_document(document, settings)
    except EvenhandError:
        return False
    return True


def check_tools(plan: SelectionPlan, tools: ToolRegistry) -> float:
    """The share of the planned tools that are available. A required one that is not raises."""
    problems = {name: problem for name in plan.tool_preferences if (problem := tools.problem(name))}
    for name, problem in problems.items():
        if plan.tool_preferences[name] == "required":
            raise ToolUnavailableError(problem)
    return 1 - len(problems) / max(1, len(plan.tool_preferences))
