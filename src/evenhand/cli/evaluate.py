"""`evenhand evaluate`."""

from pathlib import Path

import click

_FORMATS = ("text", "json", "html")


@click.command("evaluate")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--feature", type=click.Choice(["validate", "bias"]), default="validate", show_default=True)
@click.option("--format", "output_format", type=click.Choice(_FORMATS), help="By default, that of --output, or text.")
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@click.option("--charter", type=click.Path(path_type=Path), help="A charter file, instead of the default.")
@click.option("--provider", help="Measure with this language model.")
@click.option("--text-column", help="The column that holds the text.")
@click.option("--sheet", help="The sheet of a workbook.")
def command(
    file: Path,
    feature: str,
    output_format: str | None,
    output: Path | None,
    charter: Path | None,
    provider: str | None,
    text_column: str | None,
    sheet: str | None,
) -> int:
    """Measure accuracy on your own labelled rows.

    FILE is a table or JSON lines. Beside its text, each row has `flag` (true or false), `types` (such as
    "attack, spam"; empty for a row that is fine), or both.
    """
    from evenhand.accuracy import output as writers
    from evenhand.accuracy.assessment import assess
    from evenhand.accuracy.labelled import labelled_rows
    from evenhand.api import Evenhand
    from evenhand.cli.main import complain
    from evenhand.documents.options import ReadOptions
    from evenhand.documents.reading import read_file
    from evenhand.render.formats import format_of
    from evenhand.render.writing import destination

    if output and output.exists() and output.samefile(file):
        raise click.UsageError(f"{file} is the input, so it cannot be the output")
    name = output_format or format_of(output, "evaluate")
    if name not in _FORMATS:
        raise click.UsageError(f"the figures cannot be written as {name}; the formats are {', '.join(_FORMATS)}")
    engine = Evenhand(charter=charter)
    reading = ReadOptions(text_column, sheet=sheet, max_text_bytes=engine.settings.max_text_bytes, notify=complain)
    write = {"text": writers.write_text, "json": writers.write_json, "html": writers.write_html}[name]
    with destination(output, binary=False) as stream:
        assessment = assess(engine, feature, labelled_rows(read_file(file, reading)), provider=provider)
        write(assessment, stream)
    for problem in (*assessment.warnings, *assessment.errors):
        complain(problem)
    return 2 if assessment.errors else 0
