"""The limits that the manual states are those of the code."""

import re
from typing import get_args

from evenhand import Settings
from evenhand.cli import keys
from evenhand.core.charter import Category, Charter, Ground
from evenhand.documents import options, pdf, pictures, word
from evenhand.features.charter import loading
from evenhand.features.risk import catalogue
from evenhand.features.risk.options import MOST_ACTIONS, MOST_RISKS
from evenhand.render import workbook
from evenhand.server import bodies, routing
from evenhand.server.dialects import forseti, openai, perspective
from evenhand.server.files import uploads
from evenhand.server.moderation import deciding, publishing
from evenhand.server.moderation.schemas import DecisionRequest
from evenhand.server.routes import charters
from tests.docs.pages import PAGES


def stated():
    rows = re.findall(r"^\| (.+?) \| ([\d,]+)( MiB| bytes)? \|", PAGES["limits.md"], re.M)
    return {name: int(number.replace(",", "")) * (2**20 if unit == " MiB" else 1) for name, number, unit in rows}


def most(model, field):
    schema = model.model_json_schema()["properties"][field]
    schema = schema.get("anyOf", [schema])[0]
    return next(schema[key] for key in ("maxLength", "maxItems", "maxProperties") if key in schema)


def test_the_page_has_the_values_of_the_code():
    settings = Settings()
    assert stated() == {
        "A title and its text, in UTF-8": settings.max_text_bytes,
        "A whole row": options.ReadOptions(max_text_bytes=settings.max_text_bytes).max_row_bytes,
        "A JSON, HTML, PDF, Word or workbook file, or a picture on standard input": options.MAX_FILE_BYTES,
        "A workbook, once expanded": options.MAX_EXPANDED_BYTES,
        "A Word file, once expanded": 2 * options.MAX_FILE_BYTES,
        "The XML of a Word file": word._MAX_XML_BYTES,
        "Pages of a PDF": pdf.MAX_PAGES,
        "A picture's file": pictures.MAX_PICTURE_BYTES,
        "A picture's pixels": settings.max_image_pixels,
        "Rows of an XLSX file that is written": workbook._MOST_ROWS,
        "Characters of an XLSX cell; a longer one is cut, with a mark and a warning": workbook._LONGEST_CELL,
        "A charter file": loading._LARGEST_BYTES,
        "Characters of a charter's sentence, example or pattern": most(Charter, "subject"),
        "Rules of a charter": most(Charter, "rules"),
        "Patterns of a rule": most(Ground, "patterns"),
        "Categories": most(Charter, "categories"),
        "Examples of a category": most(Category, "examples"),
        "Examples of the subject": most(Charter, "subject_examples"),
        "Allowed terms": most(Charter, "allowed_terms"),
        "A risk catalogue file": catalogue._LARGEST_FILE,
        "Risks in an assessment": MOST_RISKS,
        "Actions for each risk": MOST_ACTIONS,
        "A JSON body": settings.max_body_bytes,
        "An upload": settings.max_upload_bytes,
        "Characters of text in an upload": uploads._MOST_GROWTH * settings.max_upload_bytes,
        "Items in a batch": settings.max_batch_items,
        "JSON nesting": bodies.MOST_NESTING,
        "Items on a page of a list": get_args(routing.Limit)[1].metadata[-1].le,
        "Samples in a charter's trial": most(charters.CharterTrial, "documents"),
        "Contributions named in one decision": most(DecisionRequest, "items"),
        "Contributions changed by it, their near-duplicates included": deciding.MOST_CHANGED,
        "Masks that a moderator sets on a contribution": most(DecisionRequest, "masks"),
        "Characters of a statement of reasons": most(DecisionRequest, "statement"),
        "Rows masked at download, when `/published` is asked of a batch that did not mask": publishing.MOST_MASKED_LATE,
        "Items in a call to Forseti's `/batch`": forseti._MOST_ITEMS,
        "Inputs in a call to `/v1/moderations`": openai._Some.metadata[-1].max_length,
        "A comment sent to Perspective's route": perspective._LONGEST_BYTES,
        "Documents of direct requests held at once; a file, a picture or a long text counts 16": (
            settings.max_waiting_requests
        ),
        "Items waiting in all batches": settings.max_queued_items,
        "A key's requests in a minute": next(each.default for each in keys.create.params if each.name == "rate_limit"),
    }
