"""A register as HTML: FairSense's table, and the printable report."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from itertools import chain, islice
from typing import Any, TextIO

from jinja2 import ChoiceLoader, Environment, PackageLoader

from evenhand.features.risk.result import RiskResult
from evenhand.features.risk.tables import pairs, system_name
from evenhand.features.risk.wording import wording
from evenhand.render.review import WriteOptions

_TABLE_COLUMNS = ("risk_id", "risk_category", "risk_description", "risk_severity", "rmf_function", "rmf_recommendation")
_TABLE_PAGE = """<!doctype html>
<html lang="{language}">
<head><meta charset="utf-8"><title>{title}</title>
<style>body {{ font: 15px/1.5 system-ui, sans-serif; }} table {{ border-collapse: collapse; }}
th, td {{ border: 1px solid #d9dee5; padding: .4rem .6rem; text-align: left; vertical-align: top; }}</style></head>
<body><table>
<thead><tr>{header}</tr></thead>
<tbody>
{rows}</tbody>
</table></body>
</html>
"""
_LONGEST_DESCRIPTION = 3000


def html_table(result: RiskResult) -> str:
    rows = []
    for risk, item in pairs(result):
        action = (item.function, item.tailored or item.action) if item else ("", "")
        cells = (risk.id, risk.category, risk.description, risk.severity, *action)
        rows.append(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>\n")
    return _TABLE_PAGE.format(
        language=_language(result),
        title=wording("label", _language(result))["register"],
        header="".join(f"<th>{name}</th>" for name in _TABLE_COLUMNS),
        rows="".join(rows),
    )


def write_html(results: Iterable[RiskResult], stream: TextIO, options: WriteOptions) -> None:
    """Each system starts a printed page, and is written as it comes."""
    remaining = iter(results)
    first = list(islice(remaining, 1))
    language = _language(first[0]) if first else "en"
    page = _templates().get_template("risk_report.html")
    systems = _systems(chain(first, remaining))
    stream.writelines(page.generate(systems=systems, language=language, heading=wording("label", language)))


def _systems(results: Iterable[RiskResult]) -> Iterator[dict[str, Any]]:
    for number, result in enumerate(results, 1):
        language = _language(result)
        label, domains = wording("label", language), wording("domain", language)
        named = result.title or result.id is not None
        counts = Counter((risk.subdomain[0], risk.severity) for risk in result.risks)
        chart = {
            name: {level: counts[code, level] for level in ("HIGH", "MEDIUM", "LOW") if counts[code, level]}
            for code, name in domains.items()
        }
        yield {
            "result": result,
            "language": language,
            "label": label,
            "name": system_name(result, number) if named else f"{label['system']} {number}",
            "description": result.text[:_LONGEST_DESCRIPTION] + (" […]" if result.text[_LONGEST_DESCRIPTION:] else ""),
            "chart": chart,
            "most": max(sum(levels.values()) for levels in chart.values()),
        }


def _language(result: RiskResult) -> str:
    return "fr" if result.metadata.language == "fr" else "en"


@cache
def _templates() -> Environment:
    from evenhand.render.report import templates

    shared = templates()
    loaders = [PackageLoader("evenhand.features.risk"), PackageLoader("evenhand.render")]
    return shared.overlay(loader=ChoiceLoader(loaders))
