"""Forseti's command line: `python -m evenhand.compat`."""

import asyncio
import json
import sys

import click

from evenhand.compat.forseti import ForsetiAgent
from evenhand.core.errors import describe


@click.command()
@click.option("--title", required=True)
@click.option("--body", required=True)
@click.option("--category", help="The author's own.")
@click.option("--provider", help="A language model's provider. By default, none is used.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def main(title: str, body: str, category: str | None, provider: str | None, as_json: bool) -> None:
    """Check one contribution. Exit status: 0 valid, 1 not valid, 2 error."""
    try:
        result = asyncio.run(ForsetiAgent(provider_name=provider).validate(title, body, category))
    except Exception as error:  # Left to Python, it would give status 1, which is a verdict.
        click.echo(f"evenhand: {describe(error)}", err=True)
        sys.exit(2)
    if as_json:
        click.echo(json.dumps(result.to_dict(), ensure_ascii=False, indent=2))
    else:
        click.echo(f"Valid: {result.is_valid}")
        for label, values in (("Violations", result.violations), ("Encouraged", result.encouraged_aspects)):
            if values:
                click.echo(f"{label}: {', '.join(values)}")
        click.echo(f"Category: {result.category}\nReasoning: {result.reasoning}\nConfidence: {result.confidence:.2f}")
    sys.exit(2 if result.status == "failed" else int(not result.is_valid))


if __name__ == "__main__":
    main()
