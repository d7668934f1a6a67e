"""Translation by the offline model: sentence by sentence, so that the layout stays."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from evenhand.core.document import Excerpt, FieldName
from evenhand.core.errors import ToolUnavailableError, describe
from evenhand.core.text import apply_edits
from evenhand.features.shape import Run
from evenhand.features.translation.attempt import Attempt
from evenhand.features.translation.literals import LITERAL, NUMBER, Disguised, is_intact, words
from evenhand.tools.language.protocol import LANGUAGES

# The models learnt from single sentences, and drop parts of anything much longer.
_LONGEST = 400
_CLAUSE = regex.compile(rf"(?s).{{1,{_LONGEST}}}\Z|.{{100,{_LONGEST}}}[,;:]\s|.{{1,{_LONGEST}}}\s|.{{{_LONGEST}}}")
_LIST_MARK = regex.compile(r"(?:[\s\p{So}\ufe0f•·*>#–—-]|\d{1,3}[.)]\s|[a-z]\)\s)*")
# A French or English model cannot spell other scripts.
_KEPT_IN_LATIN = regex.compile(rf"{LITERAL.pattern}|[^\p{{Latin}}\p{{Common}}\p{{Inherited}}]+")
_WORDS_AND_EDGES = regex.compile(r"(?s)\p{L}(?:.*\p{L})?")
_EMPTY_ELEMENT = regex.compile(r"<\w[^<>]{0,200}>\s*</")
# A heading or a name can be the same in both languages. More words than this cannot.
_SAME_WORDS = 4


def translate_offline(run: Run, attempts: Sequence[Attempt]) -> Iterator[tuple[Attempt, str]]:
    """Gives the attempts that it could not finish, with the reason."""
    directions: dict[tuple[str, str], list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        directions[attempt.source, attempt.target].append(attempt)
    for (source, target), group in directions.items():
        excerpts = [list(_excerpts(run, attempt)) for attempt in group]
        try:
            done = _Direction(run, source, target).translate([one.text for own in excerpts for one in own])
            version = run.tools.translator.version(source, target)
        except ToolUnavailableError as error:
            yield from ((attempt, describe(error)) for attempt in group)
            continue
        for attempt, own in zip(group, excerpts, strict=True):
            if _assemble(attempt, own, done):
                attempt.result.metadata.versions.model = version
            else:
                yield attempt, f"{version} gave no translation from {source}"


def _excerpts(run: Run, attempt: Attempt) -> Iterator[Excerpt]:
    for field, text in attempt.document.fields.items():
        # Nothing is cut inside a link, whose full stops end no sentence.
        plain = LITERAL.sub(lambda found: "x" * len(found[0]), text)
        (sentences,) = run.tools.sentences.split([(plain, attempt.source)])
        inside = {at for found in LITERAL.finditer(text) for at in range(found.start() + 1, found.end())}
        for start, end in sentences:
            mark = _LIST_MARK.match(text, start, end)
            start = mark.end() if mark else start
            cuts = [clause.end() for clause in _CLAUSE.finditer(plain, start, end) if clause.end() not in inside]
            for first, last in pairwise([start, *cuts]):
                if words(piece := text[first:last].strip()):
                    yield Excerpt(field, text.index(piece, first), piece)


def _assemble(attempt: Attempt, excerpts: Sequence[Excerpt], done: dict[str, str | None]) -> bool:
    fields: dict[FieldName, str] = {
        name: apply_edits(text, [(e.start, e.end, done[e.text] or e.text) for e in excerpts if e.field == name])
        for name, text in attempt.document.fields.items()
    }
    if not attempt.finish(fields):
        return False
    if left := sum(done[excerpt.text] is None for excerpt in excerpts):
        attempt.result.degrade(f"sentences that the model left untranslated: {left}", "some sentences")
    return True


class _Direction:
    def __init__(self, run: Run, source: str, target: str) -> None:
        self._translator, self._languages = run.tools.translator, (source, target)
        self._kept = _KEPT_IN_LATIN if source in LANGUAGES else LITERAL

    def translate(self, sentences: Sequence[str]) -> dict[str, str | None]:
        """Each distinct sentence's translation, or None. Each way is safer than the one before, and reads less well."""
        done = dict.fromkeys(sentences)
        with_numbers = regex.compile(f"{self._kept.pattern}|{NUMBER.pattern}")
        done |= self._whole(list(done), self._kept)
        done |= self._whole([one for one in done if done[one] is None and NUMBER.search(one)], with_numbers)
        done |= self._in_parts([one for one in done if done[one] is None and with_numbers.search(one)], with_numbers)
        return done

    def _whole(self, sentences: Sequence[str], kept: regex.Pattern[str]) -> dict[str, str | None]:
        disguised = [Disguised(sentence, kept) for sentence in sentences]
        offers = self._translator.translate([one.text for one in disguised], *self._languages) if sentences else []
        return {
            sentence: next((text for text in map(one.restore, offered) if text and _will_do(sentence, text)), None)
            for sentence, one, offered in zip(sentences, disguised, offers, strict=True)
        }

    def _in_parts(self, sentences: Sequence[str], kept: regex.Pattern[str]) -> dict[str, str | None]:
        """Only the words between the literals are shown to the model."""
        parts = {sentence: list(_between(sentence, kept)) for sentence in sentences}
        done = self._whole(list(dict.fromkeys(part[0] for own in parts.values() for part in own)), kept)
        return {
            sentence: apply_edits(sentence, [(*part.span(), (done[part[0]] or "").rstrip(". ")) for part in own])
            for sentence, own in parts.items()
            if all(done[part[0]] for part in own)
        }


def _between(sentence: str, kept: regex.Pattern[str]) -> Iterator[regex.Match[str]]:
    edges = [0, *(edge for found in kept.finditer(sentence) for edge in found.span()), len(sentence)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if part := _WORDS_AND_EDGES.search(sentence, start, end):
            yield part


def _will_do(sentence: str, translation: str) -> bool:
    before, after = words(sentence), words(translation)
    is_copy = before == after and len(before) > _SAME_WORDS
    emptied = len(_EMPTY_ELEMENT.findall(translation)) > len(_EMPTY_ELEMENT.findall(sentence))
    return bool(after) and not (is_copy or emptied) and is_intact(sentence, translation)
