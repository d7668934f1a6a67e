"""The risk register as a workbook, with columns for its owner to fill."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import chain, islice
from typing import IO, Any

from xlsxwriter import Workbook

from evenhand.core.errors import InputError
from evenhand.features.risk.result import RiskResult
from evenhand.features.risk.tables import notes, pairs, system_name
from evenhand.features.risk.wording import wording
from evenhand.render.review import WriteOptions
from evenhand.render.workbook import fitted

_LAST_ROW = 1_048_575
# Each sheet's columns, by their key in wording.toml, with their widths.
_REGISTER = {
    "system": 16, "risk_id": 11, "risk": 55, "severity": 10, "action": 55, "owner": 18, "status": 14, "due": 12,
    "nist": 15, "action_id": 11, "category": 30, "severity_reason": 40, "raised_by": 50,
}  # fmt: skip
_SYSTEMS = {
    "system": 16, "tier": 14, "basis": 26, "reason": 50, "rests_on": 40, "question": 40, "description": 70,
    "notes": 40, "notice": 50,
}  # fmt: skip
_DUTIES = {"system": 16, "article": 22, "who": 22, "duty": 70, "applies_from": 12, "owner": 18, "status": 14}
_FILLS = {"HIGH": "#FDE0E0", "MEDIUM": "#FDEECB", "LOW": "#E2EAF5"}


def write_xlsx(results: Iterable[RiskResult], stream: IO[bytes], options: WriteOptions) -> None:
    """Three sheets: the register, each system's tier, and its duties. Headings follow the first result's language."""
    remaining = iter(results)
    first = list(islice(remaining, 1))
    label = wording("label", first[0].metadata.language if first else None)
    with Workbook(stream, {"constant_memory": True}) as book:
        register = _Sheet(book, label["register"], _REGISTER, label)
        systems = _Sheet(book, label["systems"], _SYSTEMS, label)
        duties = _Sheet(book, label["duties"], _DUTIES, label)
        for number, result in enumerate(chain(first, remaining), 1):
            name, act = system_name(result, number), result.eu_ai_act
            tier = label["failed" if result.status == "failed" else act.tier]
            words = act.quote.text_span if act.quote else ""
            notice = f"{act.notice} {label['sources']}" if act.notice else ""
            systems.add([name, tier, act.basis, act.reason, words, act.question, result.text, notes(result), notice])
            for duty in act.duties:
                duties.add([name, duty.article, duty.who, duty.duty, duty.applies_from, None, None])
            for risk, item in pairs(result):
                action, nist, action_id = (item.tailored or item.action, item.nist_id, item.id) if item else [None] * 3
                planned = [name, risk.id, risk.text, label[risk.severity], action, None, None, None]
                register.add([*planned, nist, action_id, risk.category, risk.severity_reason, risk.quote.text_span])
        for sheet in (register, systems, duties):
            sheet.finish()


class _Sheet:
    def __init__(self, book: Any, name: str, widths: Mapping[str, int], label: Mapping[str, str]) -> None:
        self._sheet, self._keys, self._label, self._row = book.add_worksheet(name), list(widths), label, 0
        plain = {"text_wrap": True, "valign": "top"}
        self._plain, self._date = book.add_format(plain), book.add_format(plain | {"num_format": "yyyy-mm-dd"})
        self._fills = {label[level]: book.add_format(plain | {"bg_color": fill}) for level, fill in _FILLS.items()}
        heading = book.add_format(plain | {"bold": True, "bg_color": "#1C2430", "font_color": "#FFFFFF"})
        for column, (key, width) in enumerate(widths.items()):
            self._sheet.set_column(column, column, width, self._date if key == "due" else self._plain)
            self._sheet.write_string(0, column, label[key], heading)
        self._sheet.freeze_panes(1, 1)
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)
        self._sheet.repeat_rows(0)

    def add(self, cells: Sequence[str | date | None]) -> None:
        self._row += 1
        if self._row > _LAST_ROW:
            raise InputError(f"the register is over a worksheet's {_LAST_ROW:,} rows: use CSV, or split the input")
        for column, (key, cell) in enumerate(zip(self._keys, cells, strict=True)):
            if isinstance(cell, date):
                self._sheet.write_datetime(self._row, column, cell, self._date)
            elif cell:
                style = self._fills[cell] if key == "severity" else self._plain
                self._sheet.write_string(self._row, column, fitted(cell), style)

    def finish(self) -> None:
        self._sheet.autofilter(0, 0, self._row, len(self._keys) - 1)
        if self._row and "status" in self._keys:
            column, choices = self._keys.index("status"), self._label["statuses"].split(",")
            self._sheet.data_validation(1, column, self._row, column, {"validate": "list", "source": choices})
