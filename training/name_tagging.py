"""Tags the names that real sentences already hold, where that is sure, and leaves the rest unknown.

Taking every untagged word for a non-name would teach the model to miss real people.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from training import lexicon
from training.identities import known_first_names
from training.rows import Row, Span

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_CAPITALISED = r"[A-ZÀ-Ý][^\W\d_]+(?:-[^\W\d_]+)*"
_RUN = re.compile(rf"(?<![\w@#/-]){_CAPITALISED}(?: (?:(?:van|von|ben|el) )?{_CAPITALISED})*")
_TITLE = r"(?:M\.|Mme|Mlle|Mr\.?|Mrs\.?|Ms\.?|Dr\.?|[Mm]onsieur|[Mm]adame)"
_AFTER_TITLE = re.compile(rf"\b{_TITLE} $")
_UP_TO_TITLE = re.compile(rf".*\b(?:{_TITLE}|President|Senator|Judge) ")
_AFTER_ARTICLE = re.compile(r"\b(?:l[ae] |l['’]|en |aux? |du |des |les |une? |the |in |an? )$", re.IGNORECASE)
_STREET = r"rue|avenue|boulevard|bd|impasse|allée|chemin|quai|place|square|route"
_NAMED_PLACE = (
    r"école|élémentaire|maternelle|collège|lycée|stade|gymnase|parc|jardin|hôpital|centre|piscine|musée|porte"
)
_AFTER_PLACE_WORD = re.compile(rf"\b(?:{_STREET}|{_NAMED_PLACE}) $", re.IGNORECASE)
_PLACE_WORD = re.compile(
    rf"\b(?:{_STREET}|{_NAMED_PLACE}|street|road|school|park|university|saint|st)\b", re.IGNORECASE
)
_MAYBE_ADDRESS = re.compile(
    rf"\d+\w*,? (?:bis |ter )?(?:(?:{_STREET})\b|(?:\w+ ){{1,2}}(?:street|road|avenue|lane|close|drive)\b).{{0,50}}"
    rf"|(?:habite|domicile|live[sd]?)\b.{{0,12}}\b(?:{_STREET}|at|on)\b.{{0,40}}",
    re.IGNORECASE,
)
_HANDLE = re.compile(r"[@#]\w+")
_PLACE_TITLES = ("proposals_paris_bp", "proposals_toulouse_bp")
_CONTEXT = 16


class NameTagger:
    """Learns from a corpus which words are common and which are surnames."""

    def __init__(self, rows: Sequence[Row]) -> None:
        lists = lexicon.load("names")
        counts = Counter(word for row in rows for word in _WORD.findall(row.text))
        self._common = {word for word, n in counts.items() if word.islower() and n >= max(2, counts[word.title()] / 6)}
        self._places = {name for key in ("towns", "towns_en", "regions", "organisations") for name in lists[key]}
        self._plain = set(lists["other_capitals"])
        self._first = known_first_names() - self._places - self._plain
        found = [run.split() for row in rows for run in _RUN.findall(row.text)]
        surnames = [words[1] for words in found if len(words) == 2 and self._is_full_name(words)]
        surnames += [name.split()[-1] for name in lists["famous"]]
        self._lone = {name for name in {*surnames, *self._first} - self._places if self._is_rare(name)}

    def tagged(self, row: Row) -> Row:
        """The row with its `person`, `address` and `place_or_org` tags."""
        text = row.text
        spans: dict[str, list[Span]] = {"person": [], "place": [], "plain": [], "not_person": [], "unknown": []}
        for run in _RUN.finditer(text):
            start, end = run.span()
            if title := _UP_TO_TITLE.match(run[0]):
                spans["not_person"].append((start, start + title.end() - 1))
                start += title.end()
            kind = self._kind(text[start:end], text[max(0, start - _CONTEXT) : start])
            if row.source in _PLACE_TITLES and kind in ("person", "unknown"):
                kind = "not_person"
            spans[kind].append((start, end))
        spans["unknown"] += [found.span() for found in _HANDLE.finditer(text)]
        spans["unknown"] += [
            word.span() for word in _WORD.finditer(text) if word[0].islower() and word[0].title() in self._lone
        ]
        tags = {"person": spans["person"], "address": [], "place_or_org": spans["place"]}
        unsure = {
            "person": spans["unknown"],
            "address": [] if row.source in _PLACE_TITLES else [found.span() for found in _MAYBE_ADDRESS.finditer(text)],
            "place_or_org": spans["unknown"] + spans["not_person"] + [m.span() for m in _PLACE_WORD.finditer(text)],
        }
        return replace(row, tags=row.tags | tags, unsure=row.unsure | unsure)

    def _kind(self, run: str, before: str) -> str:
        words = run.split()
        if run in self._places or _AFTER_PLACE_WORD.search(before):
            return "place"
        if _PLACE_WORD.search(run):
            return "not_person"
        if _AFTER_TITLE.search(before) and not self._plain & set(words):
            return "person"
        if all(word in self._plain or word.lower() in self._common for word in words):
            opens = before.rstrip()[-1:] in ("", ".", "!", "?", ":")
            if len(words) == 1 and (opens or run in self._plain):
                return "plain"
            return "unknown" if words[0] in self._first else "not_person"
        if _AFTER_ARTICLE.search(before):
            return "unknown" if self._lone & set(words) else "not_person"
        if self._is_full_name(words) or (len(words) == 1 and run in self._lone):
            return "person"
        return "not_person" if run.isupper() and len(run) <= 5 else "unknown"

    def _is_full_name(self, words: list[str]) -> bool:
        if not 2 <= len(words) <= 3 or words[0].partition("-")[0] not in self._first:
            return False
        return self._is_rare(words[-1]) and words[-1] not in self._places and not _PLACE_WORD.search(" ".join(words))

    def _is_rare(self, word: str) -> bool:
        return len(word) > 2 and word.lower() not in self._common and word not in self._plain
