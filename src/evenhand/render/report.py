"""Results as one self-contained HTML page."""

import tempfile
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from evenhand.core.result import Result
from evenhand.core.spans import segments
from evenhand.render.colours import COLOURS, DEFAULT_COLOUR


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


def write_report(results: Iterable[Result], stream: TextIO) -> None:
    """Counts first, then the results that need a person, then the others. Rows wait on disk, not in memory."""
    outcomes: Counter[str] = Counter()
    types: Counter[str] = Counter()
    card = templates().get_template("result.html")
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as urgent,
        tempfile.TemporaryFile("w+", encoding="utf-8") as rest,
    ):
        to_read = 0
        for result in results:
            outcome = "failed" if result.status == "failed" else result.outcome
            outcomes[outcome] += 1
            types.update({finding.type for finding in result.findings})
            needs_person = result.needs_action or result.status == "failed"
            to_read += needs_person
            (urgent if needs_person else rest).write(card.render(result=result, outcome=outcome))
        urgent.seek(0)
        rest.seek(0)
        page = templates().get_template("report.html")
        charts = {"Outcome": outcomes, "Texts with a finding, by type": types}
        stream.writelines(
            page.generate(total=outcomes.total(), to_read=to_read, charts=charts, urgent=urgent, rest=rest)
        )
