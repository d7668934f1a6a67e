"""Results as one self-contained HTML page."""

import tempfile
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from evenhand.core.spans import segments
from evenhand.render.colours import COLOURS, DEFAULT_COLOUR
from evenhand.render.review import Review, WriteOptions
from evenhand.render.view import view_of


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("evenhand.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(segments=segments, colours=COLOURS, default_colour=DEFAULT_COLOUR)
    return environment


def write(reviews: Iterable[Review], stream: TextIO, options: WriteOptions) -> None:
    """Counts first, then the results that need a person, then the others. Rows wait on disk, not in memory."""
    outcomes: Counter[str] = Counter()
    types: Counter[str] = Counter()
    categories: Counter[str] = Counter()
    card = templates().get_template("result.html")
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as urgent,
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as rest,
    ):
        to_read = 0
        for review in reviews:
            view = view_of(review)
            outcomes[view.outcome] += 1
            types.update({finding.type for finding in view.findings})
            if category := view.columns.get("category"):
                categories[str(category)] += 1
            to_read += view.needs_person
            (urgent if view.needs_person else rest).write(card.render(view=view, extra=review.extra))
        urgent.seek(0)
        rest.seek(0)
        page = templates().get_template("report.html")
        charts = {"Verdict": outcomes, "Texts with a finding, by type": types, "Category": categories}
        stream.writelines(
            page.generate(total=outcomes.total(), to_read=to_read, charts=charts, urgent=urgent, rest=rest)
        )
