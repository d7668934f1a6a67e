"""Locating, merging and cutting up spans: the one place that does offset arithmetic on findings."""

import heapq
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

from evenhand.core.document import FieldName
from evenhand.core.finding import SEVERITY_RANK, Finding
from evenhand.core.text import Folded, fold

AnyFinding = TypeVar("AnyFinding", bound=Finding)

_SPACES = re.compile(r"\s+")


class Locator:
    """Finds quotations in one text, through case, accents, apostrophes, spacing and invisible characters."""

    def __init__(self, text: str) -> None:
        self._folded = _single_spaced(text)

    def locate(self, quotation: str) -> list[tuple[int, int]]:
        """The offsets of every occurrence as whole words, in the untouched text."""
        wanted = _single_spaced(quotation).text.strip()
        if not wanted:
            return []
        text, spans, at = self._folded.text, [], 0
        while (start := text.find(wanted, at)) >= 0:
            end = start + len(wanted)
            if _inside_word(text, start) or _inside_word(text, end):
                at = start + 1
            else:
                spans.append(self._folded.span(start, end))
                at = end
        return spans


def _single_spaced(text: str) -> Folded:
    folded = fold(text)
    return folded.edited((*gap.span(), " ") for gap in _SPACES.finditer(folded.text) if gap[0] != " ")


def _inside_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and text[at - 1].isalnum() and text[at].isalnum()


def in_reading_order(findings: Iterable[AnyFinding]) -> list[AnyFinding]:
    return sorted(findings, key=lambda found: (found.start_char is None, found.field != "title", found.span))


def merge(findings: Iterable[AnyFinding]) -> list[AnyFinding]:
    """Joins findings of one type that overlap. The joint one covers them all and explains itself as the strongest."""
    groups: list[list[AnyFinding]] = []
    latest: dict[tuple[FieldName, str], tuple[list[AnyFinding], int]] = {}
    for finding in in_reading_order(findings):
        start, end = finding.span
        group, reach = latest.get((finding.field, finding.type), ([], 0))
        if finding.start_char is None or start >= reach:
            group = []
            groups.append(group)
        group.append(finding)
        latest[finding.field, finding.type] = group, max(reach, end)
    return [_joined(group) for group in groups]


def _joined(group: list[AnyFinding]) -> AnyFinding:
    if len(group) == 1:
        return group[0]
    start, words = group[0].span[0], ""
    for finding in group:
        words += finding.text_span[start + len(words) - finding.span[0] :]
    best = max(group, key=lambda found: (SEVERITY_RANK[found.severity], found.score, len(found.text_span)))
    return best.model_copy(
        update={
            "start_char": start,
            "end_char": start + len(words),
            "text_span": words,
            # A replacement written for fewer words is not safe for more.
            "replacement": best.replacement if best.text_span == words else None,
        }
    )


def segments(text: str, findings: Iterable[Finding], field: FieldName = "text") -> Iterator[tuple[str, Finding | None]]:
    """Cuts a field into pieces that add up to it, each with its gravest, then shortest, finding."""
    waiting = sorted((f for f in findings if f.field == field and f.text_span), key=lambda f: f.span, reverse=True)
    edges = sorted({0, len(text), *(edge for finding in waiting for edge in finding.span)})
    open_findings: list[tuple[int, int, int, Finding]] = []
    for start, end in pairwise(edges):
        while waiting and waiting[-1].span[0] <= start:
            found = waiting.pop()
            heapq.heappush(open_findings, (-SEVERITY_RANK[found.severity], len(found.text_span), len(waiting), found))
        while open_findings and open_findings[0][-1].span[1] <= start:
            heapq.heappop(open_findings)
        yield text[start:end], open_findings[0][-1] if open_findings else None
