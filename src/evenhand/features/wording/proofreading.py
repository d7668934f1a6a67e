"""All the checks on one sentence, in turn, so that each sees what the one before has mended."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from evenhand.core.text import Folded
from evenhand.features.wording.draft import Sentence
from evenhand.features.wording.rules import broken_rules
from evenhand.features.wording.sentence_checks import clarity, first_capital, guillemets
from evenhand.features.wording.spelling import misspellings
from evenhand.tools.grammar.protocol import Remark

# The rules run again after a change: "les rue est" needs its plural before its verb can agree.
_CHECKS = (misspellings, broken_rules, broken_rules, broken_rules, first_capital, guillemets)


def proofread(sentence: Sentence) -> Iterator[Remark]:
    """Remarks at the offsets of the sentence as it was given. Successive changes to one word become one."""
    view, current = Folded.of(sentence.text), sentence
    made: dict[tuple[int, int], Remark] = {}
    advice: dict[tuple[int, int], Remark] = {}
    touched: set[int] = set()
    settled = None
    for check in _CHECKS:
        if check is settled:
            continue
        edits = []
        for remark in _apart(check(current)):
            start, end = span = view.span(remark.start, remark.end)
            placed = replace(remark, start=start, end=end)
            if remark.replacement is None:
                advice.setdefault(span, placed)
                continue
            earlier = made.get(span)
            if earlier and earlier.replacement == current.text[remark.start : remark.end]:
                placed = replace(earlier, replacement=remark.replacement)
            elif not touched.isdisjoint(range(start, end)):
                continue
            made[span] = placed
            touched.update(range(start, end))
            edits.append((remark.start, remark.end, remark.replacement))
        if edits:
            view = view.edited(edits)
            current = replace(sentence, text=view.text)
        else:
            settled = check
    changes = (remark for remark in made.values() if remark.replacement != sentence.text[remark.start : remark.end])
    return chain(changes, advice.values(), clarity(sentence))


def _apart(remarks: Iterable[Remark]) -> Iterator[Remark]:
    """In order, without the changes that overlap an earlier one."""
    reach = 0
    for remark in sorted(remarks, key=lambda remark: remark.start):
        if remark.replacement is None:
            yield remark
        elif remark.start >= reach:
            reach = remark.end
            yield remark
