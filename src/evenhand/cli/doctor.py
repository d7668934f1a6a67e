"""`evenhand doctor`."""

from pathlib import Path

import click

_TRIALS = {"en": "We want a young salesman.", "fr": "Nous recherchons une secrétaire de moins de 30 ans."}


@click.command("doctor")
@click.option("--charter", type=click.Path(path_type=Path), help="Check this charter file too.")
def command(charter: Path | None) -> int:
    """Check the settings, the charter and each tool. Downloads nothing."""
    import platform
    from importlib.metadata import version

    from evenhand.api import Evenhand
    from evenhand.features.installed import feature_names, load_feature

    engine = Evenhand(offline=True, charter=charter)
    click.echo(f"Evenhand {version('evenhand')} on Python {platform.python_version()}")
    click.echo(f"Data in {engine.settings.home}, cache in {engine.settings.cache_dir}")
    problems: dict[str, str | None] = {f"charter: {engine.charter.name} ({engine.charter.version})": None}
    workflows = [workflow for name in feature_names() for workflow in load_feature(name).workflows]
    for name in sorted({tool for workflow in workflows for tool in (*workflow.needs, *workflow.uses)}):
        problems[f"tool: {name}"] = engine.tools.problem(name)
    if engine.tools.llm.enabled:
        problems[f"provider: {engine.tools.llm.name} ({engine.tools.llm.model})"] = engine.tools.llm.problem()
    for language, text in _TRIALS.items():
        result = engine.analyze_text(text, provider="none")
        problems[f"trial review: {language}"] = None if result.findings else "; ".join(result.errors) or "no finding"
    for subject, problem in problems.items():
        mark = click.style("FAIL", fg="red") if problem else click.style("ok  ", fg="green")
        click.echo(f"{mark} {subject}{f': {problem}' if problem else ''}")
    click.echo(f"Features: {', '.join(feature_names())}")
    return 2 if any(problems.values()) else 0
