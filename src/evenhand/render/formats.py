"""The output formats. Writers are named, not imported: a format's library loads when it is asked for."""

from pathlib import Path
from typing import NamedTuple

from evenhand.core.errors import InputError


class Format(NamedTuple):
    writer: str
    """Takes the reviews, the stream and the `WriteOptions`."""
    suffixes: tuple[str, ...] = ()
    binary: bool = False


FORMATS = {
    "text": Format("evenhand.render.terminal:write", (".txt", ".md", ".log")),
    "plain": Format("evenhand.render.plain:write"),
    "json": Format("evenhand.render.json_output:write_json", (".json",)),
    "jsonl": Format("evenhand.render.json_output:write_lines", (".jsonl", ".ndjson")),
    "html": Format("evenhand.render.report:write", (".html", ".htm")),
    "csv": Format("evenhand.render.delimited:write_csv", (".csv",)),
    "tsv": Format("evenhand.render.delimited:write_tsv", (".tsv",)),
    "xlsx": Format("evenhand.render.workbook:write", (".xlsx",), binary=True),
    "docx": Format("evenhand.render.word:write", (".docx",), binary=True),
    "sarif": Format("evenhand.render.sarif:write", (".sarif",)),
    "png": Format("evenhand.render.picture_output:write_png", (".png",), binary=True),
    "jpeg": Format("evenhand.render.picture_output:write_jpeg", (".jpg", ".jpeg"), binary=True),
}

# By feature and format, for a feature whose results are not rows of text. Each takes results in place of reviews.
OWN_WRITERS: dict[tuple[str, str], str] = {
    ("risk", "csv"): "evenhand.features.risk.tables:write_csv",
    ("risk", "tsv"): "evenhand.features.risk.tables:write_tsv",
    ("risk", "html"): "evenhand.features.risk.pages:write_html",
    ("risk", "xlsx"): "evenhand.features.risk.workbook:write_xlsx",
}

# Features whose product is a text: their .txt file holds that text, and not a report.
_REWRITING = ("anonymize", "correct", "translate")


def format_of(output: Path | None, feature: str) -> str:
    if output is None or not output.suffix:
        return "text"
    for name, known in FORMATS.items():
        if output.suffix.lower() in known.suffixes:
            return "plain" if name == "text" and feature in _REWRITING else name
    raise InputError(f"{output}: {output.suffix} files cannot be written; the formats are {', '.join(FORMATS)}")
