"""An assessment as text, JSON or an HTML page."""

from collections.abc import Iterator
from typing import IO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from evenhand.accuracy.assessment import Assessment
from evenhand.render.report import templates
from evenhand.render.terminal import printable

_COLUMNS = ("", "Rows", "Precision", "Recall", "False alarms")


def write_json(assessment: Assessment, stream: IO[str]) -> None:
    print(assessment.model_dump_json(indent=2), file=stream)


def write_html(assessment: Assessment, stream: IO[str]) -> None:
    page = templates().get_template("accuracy.html")
    stream.write(page.render(it=assessment, columns=_COLUMNS, rows=_rows(assessment), charter=_for_charter(assessment)))


def write_text(assessment: Assessment, stream: IO[str]) -> None:
    console = Console(file=stream, highlight=False, width=None if stream.isatty() else 120)
    table = Table(*_COLUMNS, box=None, caption="In brackets: the 95% interval.", caption_justify="left")
    for row in _rows(assessment):
        table.add_row(*(Text(printable(cell)) for cell in row))
    console.print(table)
    lines = [f"\nCalibration error: {assessment.calibration_error:.3f}"]
    if assessment.suggested_thresholds:
        lines += ["\nSuggested for your charter:", _for_charter(assessment)]
    for heading, mistakes in (("misses", assessment.worst_misses), ("false alarms", assessment.worst_false_alarms)):
        lines += [f"\nWorst {heading}:"] if mistakes else []
        lines += [f"  {each.id} ({each.score:.2f}): {' '.join(each.text.split())}" for each in mistakes]
    console.print(Text(printable("\n".join(lines))), soft_wrap=True)


def _rows(assessment: Assessment) -> Iterator[list[str]]:
    groups = [("All rows", assessment.overall)]
    groups += [(f"Language: {name}", figures) for name, figures in assessment.by_language.items()]
    groups += [(f"Type: {name}", figures) for name, figures in assessment.by_type.items()]
    for name, figures in groups:
        shares = figures.precision, figures.recall, figures.false_alarms
        yield [name, str(figures.rows), *(str(share or "no such rows") for share in shares)]


def _for_charter(assessment: Assessment) -> str:
    return "\n".join(
        f"[thresholds.{label}]\nreview = {best.threshold}  # precision {best.precision:.0%}, recall {best.recall:.0%}"
        for label, best in assessment.suggested_thresholds.items()
    )
