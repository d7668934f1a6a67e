"""A register as rows: FairSense's CSV, one row for each risk and action."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TextIO

from evenhand.features.risk.result import Recommendation, Risk, RiskResult
from evenhand.render.delimited import inert, write_rows
from evenhand.render.review import WriteOptions

COLUMNS = (
    "risk_id", "risk_category", "risk_description", "risk_severity", "risk_likelihood", "risk_score",
    "rmf_id", "rmf_function", "rmf_category", "rmf_recommendation", "rmf_relevance_score",
)  # fmt: skip
_FURTHER_COLUMNS = ("system", "tier", "basis", "risk_name", "severity_reason", "raised_by", "notes")


def pairs(result: RiskResult) -> Iterator[tuple[Risk, Recommendation | None]]:
    for risk in result.risks:
        actions = result.rmf_recommendations.get(risk.id)
        yield from ((risk, action) for action in actions) if actions else [(risk, None)]


def system_name(result: RiskResult, number: int) -> str:
    """What tells one system from the others of a file."""
    known = [str(part) for part in (result.id, result.title) if part not in (None, "")]
    return " · ".join(known) or str(number)


def notes(result: RiskResult) -> str:
    return " ".join([*result.errors, *result.warnings])


def save_csv(result: RiskResult, folder: Path, run_id: str) -> Path:
    """Saves exactly FairSense's columns, and never over an earlier file."""
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"risk_assessment_{re.sub(r'[^A-Za-z0-9-]', '_', run_id[:8])}"
    for number in count(1):
        path = folder.resolve() / (f"{stem}.csv" if number == 1 else f"{stem}_{number}.csv")
        try:
            with path.open("x", encoding="utf-8", newline="") as stream:
                rows = ([inert(cell) for cell in _cells(*pair)] for pair in pairs(result))
                csv.writer(stream).writerows([COLUMNS, *rows])
        except FileExistsError:
            continue
        break
    return path


def write_csv(results: Iterable[RiskResult], stream: TextIO, options: WriteOptions) -> None:
    """With commas by default, as FairSense's has."""
    write_rows(_rows(results), stream, options.delimiter or ",")


def write_tsv(results: Iterable[RiskResult], stream: TextIO, options: WriteOptions) -> None:
    write_rows(_rows(results), stream, "\t")


def _rows(results: Iterable[RiskResult]) -> Iterator[Sequence[str]]:
    """FairSense's columns, then which system a row is about. A system with no risks still has a row."""
    yield COLUMNS + _FURTHER_COLUMNS
    for number, result in enumerate(results, 1):
        act = result.eu_ai_act
        system = [system_name(result, number), "" if result.status == "failed" else act.tier, act.basis]
        rows = [
            [*_cells(risk, action), *system, risk.risk_name, risk.severity_reason, risk.quote.text_span]
            for risk, action in pairs(result)
        ]
        for row in rows or [[*[""] * len(COLUMNS), *system, "", "", ""]]:
            yield [*row, notes(result)]


def _cells(risk: Risk, action: Recommendation | None) -> list[str]:
    cells = [risk.id, risk.category, risk.description, risk.severity, "N/A", str(risk.score)]
    if action is None:
        return [*cells, *[""] * 5]
    return [*cells, action.id, action.function, action.nist_id, action.tailored or action.action, str(action.score)]
