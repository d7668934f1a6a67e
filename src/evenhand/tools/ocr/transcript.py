"""Makes one text of a picture's lines, joining those that only wrapped."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import regex

from evenhand.core.picture import Line, PlacedWord, Transcript
from evenhand.tools.ocr.ordering import Row, ends_sentence, in_columns

# Below this a reading is noise, such as foliage or a logo.
_GUESS = 0.5
_BULLET = regex.compile(r"[•·▪■●○◦►▶➤→✓✔*–—-]|\d{1,2}[.)] ")
_UNFINISHED = regex.compile(
    r"(?:[,&/'’]|\b(?:a|an|the|and|or|of|to|for|with|no|not|in|under|over|by|from"
    r"|le|la|les|une?|des?|du|et|ou|à|aux?|pour|avec|sans|pas|en|par|chez))\Z",
    regex.IGNORECASE,
)
_HYPHENATED = regex.compile(r"(\w+)[-\u2010¬]\Z")
_LETTERS = regex.compile(r"\p{L}*")

IsWord = Callable[[str], bool]


def transcribe(lines: Sequence[Line], size: tuple[int, int], least_confidence: float, is_word: IsWord) -> Transcript:
    legible = [line for line in lines if line.confidence >= min(_GUESS, least_confidence)]
    pieces: list[str] = []
    words: list[PlacedWord] = []
    at = 0
    for number, (joint, line) in enumerate(_joined(legible, is_word)):
        if joint is None:
            pieces[-1], at = pieces[-1][:-1], at - 1
            words[-1] = replace(words[-1], end=at)
        for rank, word in enumerate(line.words):
            pieces += [" " if rank else joint or "", word.text]
            at += len(pieces[-2]) + len(word.text)
            words.append(PlacedWord(at - len(word.text), at, number, word.corners))
    # A lone doubtful character is nearly always an icon.
    doubtful = [line for line in lines if line.confidence < least_confidence and len(line.text) > 2]
    return Transcript(size, "".join(pieces), words, doubtful)


def _joined(lines: Sequence[Line], is_word: IsWord) -> Iterator[tuple[str | None, Line]]:
    """Each line, after what parts it from the one before. None takes the hyphen off that one."""
    previous: Row | None = None
    for column in in_columns(lines):
        for paragraph in _paragraphs(column):
            room = max(band[-1].right - band[0].left for band in paragraph)
            for rank, band in enumerate(paragraph):
                if previous is None:
                    yield "", band[0].line
                else:
                    above = paragraph[rank - 1]
                    spare = room - (above[-1].right - above[0].left) if rank else None
                    yield _joint(previous, band[0], spare, is_word), band[0].line
                for left, right in pairwise(band):
                    yield " " if _belong_together(left, right) else "\n", right.line
                previous = band[-1]


def _belong_together(left: Row, right: Row) -> bool:
    is_label = left.line.text.endswith(":") or len(left.line.text) <= 2
    return is_label or right.left - left.right <= 3 * left.height or right.line.text[0].islower()


def _paragraphs(column: Sequence[Sequence[Row]]) -> Iterator[Sequence[Sequence[Row]]]:
    start = 0
    for at, (above, below) in enumerate(pairwise(column), 1):
        small, large = sorted(max(row.height for row in band) for band in (above, below))
        if large > 1.6 * small or below[0].middle - above[0].middle > 1.9 * large:
            yield column[start:at]
            start = at
    yield column[start:]


def _joint(above: Row, below: Row, spare: float | None, is_word: IsWord) -> str | None:
    """`spare` is the room that was left on the line above, or None if that was in another paragraph."""
    before, after = above.line.text, below.line.text
    if (broken := _HYPHENATED.search(before)) and (spare is not None or after[0].islower()):
        return None if _is_one_word(broken[1], after, is_word) else ""
    if ends_sentence(before) or _BULLET.match(after):
        return "\n" if spare is not None else "\n\n"
    if after[0].islower() or _UNFINISHED.search(before):
        return " "
    if spare is None:
        return "\n\n"
    first_word = below.width * (len(below.line.words[0].text) + 2) / len(after)
    return " " if spare < first_word or (before.isupper() and after.isupper()) else "\n"


def _is_one_word(start: str, rest: str, is_word: IsWord) -> bool:
    """True of "sales-/man", and not of "able-/bodied" or "peut-/être"."""
    end = _LETTERS.match(rest)
    return bool(end and end[0] and start.isalpha() and is_word((start + end[0]).lower()))
