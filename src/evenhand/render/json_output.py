"""Results as JSON. It holds the original words even when masking: it is for programs, not for publishing."""

import json
from collections.abc import Iterable
from itertools import chain, islice
from typing import Any, TextIO

from evenhand.render.publishing import publishable
from evenhand.render.review import Review, WriteOptions
from evenhand.render.view import gathered, status_of

# JSON allows these inside a string, but many readers of lines break at them, and terminals obey some.
_ESCAPED = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}


def write_lines(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    for review in reviews:
        print(_dumped(review), file=stream, flush=True)


def write_json(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    """One object for one whole text. An array for rows, however few, and for several files."""
    rest = iter(reviews)
    first = list(islice(rest, 2))
    if len(first) == 1 and first[0].source.row is None and not options.several_inputs:
        print(_dumped(first[0], indent=2), file=stream)
        return
    stream.write("[")
    try:
        for number, review in enumerate(chain(first, rest)):
            stream.write(f"{',' if number else ''}\n{_dumped(review, indent=2)}")
    finally:
        stream.write("\n]\n")


def _dumped(review: Review, indent: int | None = None) -> str:
    if len(review.results) == 1 and not review.extra:
        return review.result.model_dump_json(indent=indent).translate(_ESCAPED)
    return json.dumps(_merged(review), ensure_ascii=False, indent=indent, default=str).translate(_ESCAPED)


def _merged(review: Review) -> dict[str, Any]:
    """The main result, then the fields that only the others have."""
    merged: dict[str, Any] = {}
    for result in review.results.values():
        merged |= {name: value for name, value in result.model_dump(mode="json").items() if name not in merged}
    merged |= {name: gathered(review, name) for name in ("not_checked", "warnings", "errors")}
    merged["status"] = status_of(review)
    if review.results.keys() & {"anonymize", "correct"}:
        merged["publishable_title"] = publishable(review.results, "title")
        merged["publishable_text"] = publishable(review.results, "text")
    return merged | {name: cell for name, cell in review.extra.items() if name not in merged}
