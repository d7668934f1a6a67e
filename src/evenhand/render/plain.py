"""Only the end product: the masked, corrected, translated or rewritten text."""

from collections.abc import Iterable
from typing import TextIO

from evenhand.render.review import Review, WriteOptions
from evenhand.render.terminal import printable
from evenhand.render.view import view_of


def write(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    for number, view in enumerate(map(view_of, reviews)):
        rewritten = [view.columns.get(f"rewritten_{name}") or text for name, text in view.fields.items()]
        text = "\n".join(str(part) for part in (view.published.values() or rewritten) if part)
        if view.status != "failed":
            text = ("\n" if number else "") + text + ("" if text.endswith("\n") else "\n")
            stream.write(printable(text) if stream.isatty() else text)
