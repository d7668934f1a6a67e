"""The masker that runs on this machine."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from evenhand.core.errors import ToolUnavailableError, describe
from evenhand.core.settings import Settings
from evenhand.tools.language.protocol import LANGUAGES
from evenhand.tools.masking.addresses import find_addresses
from evenhand.tools.masking.births import find_birth_dates
from evenhand.tools.masking.emails import find_accounts, find_emails
from evenhand.tools.masking.identifiers import find_identifiers
from evenhand.tools.masking.keywords import find_keywords
from evenhand.tools.masking.names import NameFinder
from evenhand.tools.masking.page import Page
from evenhand.tools.masking.people import further_mentions, identified
from evenhand.tools.masking.phones import PhoneFinder
from evenhand.tools.masking.placeholders import Numbering
from evenhand.tools.masking.protocol import Detection, Masked, Mention, Passages
from evenhand.tools.registry import ToolRegistry
from evenhand.tools.sentences.passages import PassageList

_LABELS = ("person", "address", "place_or_org")
_OUT_OF_REACH = 1000.0
_COMMON_PER_MILLION = 2
_SMALL_SLIPS = ("listed", "accent", "doubling")
# Where mentions overlap, the joint one takes the type that comes first here.
_PRECEDENCE = ("EMAIL", "IBAN", "IDENTIFIANT", "TELEPHONE", "ADRESSE", "PERSONNE")


class LocalMasker:
    def __init__(self, settings: Settings, tools: ToolRegistry) -> None:
        self._tools = tools
        self._find_phones = PhoneFinder(settings.phone_regions)
        self._is_common = lru_cache(maxsize=20_000)(self._look_up_common)

    def find(
        self, documents: Sequence[Sequence[str]], readings: Sequence[Sequence[Passages]] | None = None
    ) -> list[Detection]:
        try:
            thresholds, problem = self._thresholds(), None
            readings = self._read(documents) if readings is None else readings
        except Exception as error:  # Whatever went wrong with the model, the patterns can still answer.
            thresholds, problem = dict.fromkeys(_LABELS, _OUT_OF_REACH), describe(error)
            readings = [[()] * len(texts) for texts in documents]
        return [
            replace(self._detect([*map(Page, texts, own)], thresholds), names_unchecked=problem)
            for texts, own in zip(documents, readings, strict=True)
        ]

    def mask(self, documents: Sequence[Sequence[str]]) -> list[Masked]:
        numbering = Numbering(text for texts in documents for text in texts)
        return [numbering.mask(texts, found)[0] for texts, found in zip(documents, self.find(documents), strict=True)]

    def _thresholds(self) -> dict[str, float]:
        packaged = self._tools.encoder.thresholds
        if "token:person" not in packaged:
            raise ToolUnavailableError("the model's adapter does not tag names")
        return {
            label: packaged[key].review if (key := f"token:{label}") in packaged else _OUT_OF_REACH for label in _LABELS
        }

    def _read(self, documents: Sequence[Sequence[str]]) -> list[list[Passages]]:
        texts = [text for own in documents for text in own]
        languages = [guess.language for guess in self._tools.language.identify(texts)]
        sentences = self._tools.sentences.split([*zip(texts, languages, strict=True)])
        passages = PassageList([*zip(texts, sentences, strict=True)])
        read = iter(passages.by_string(self._tools.encoder.read(passages.texts)))
        return [[[(start, reading) for start, _, reading in next(read)] for _ in own] for own in documents]

    def _detect(self, pages: Sequence[Page], thresholds: dict[str, float]) -> Detection:
        find_names = NameFinder(thresholds["person"], self._is_common, self._is_word)
        others = [self._details(page, thresholds["address"]) for page in pages]
        names = [_outside(page, find_names(page), own) for page, own in zip(pages, others, strict=True)]
        repeats = further_mentions(pages, [[*a, *b] for a, b in zip(names, others, strict=True)], self._is_common)
        joined = [
            _without_overlap(page, [*other, *named, *_outside(page, repeated, other)])
            for page, other, named, repeated in zip(pages, others, names, repeats, strict=True)
        ]
        found = list(zip(pages, identified(pages, joined), strict=True))
        keywords = (word for page, own in found for word in find_keywords(page, own, thresholds["place_or_org"]))
        return Detection([[_in_original(page, m) for m in own] for page, own in found], list(dict.fromkeys(keywords)))

    def _details(self, page: Page, address_threshold: float) -> list[Mention]:
        finders = (find_emails, find_accounts, find_birth_dates, find_identifiers, self._find_phones)
        known = [mention for find in finders for mention in find(page)]
        return _without_overlap(page, [*known, *find_addresses(page, address_threshold, known)])

    def _look_up_common(self, word: str) -> bool:
        dictionaries = map(self._tools.spelling.dictionary, LANGUAGES)
        return any(dictionary.frequency(word.lower()) >= _COMMON_PER_MILLION for dictionary in dictionaries)

    def _is_word(self, word: str) -> bool:
        word = word.lower()
        return any(
            dictionary.could_exist(word) or any(near.slip in _SMALL_SLIPS for near in dictionary.suggest(word))
            for dictionary in map(self._tools.spelling.dictionary, LANGUAGES)
        )


def _outside(page: Page, names: Iterable[Mention], others: Sequence[Mention]) -> list[Mention]:
    """The names that are not just part of an address or an e-mail address."""
    taken = page.coverage(others)
    return [name for name in names if not all(taken[name.start : name.end])]


def _without_overlap(page: Page, mentions: Iterable[Mention]) -> list[Mention]:
    """Joins mentions that overlap, so that no character of either is left, and a repeated first and last name."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda m: (m.start, -m.end)):
        last = kept[-1] if kept else None
        if last and (mention.start < last.end or _continues(page, last, mention)):
            best = min(last, mention, key=lambda m: _PRECEDENCE.index(m.type))
            kept[-1] = replace(best, start=last.start, end=max(last.end, mention.end))
        else:
            kept.append(mention)
    return kept


def _continues(page: Page, first: Mention, second: Mention) -> bool:
    return first.type == second.type == "PERSONNE" and page.text[first.end : second.start] == " "


def _in_original(page: Page, mention: Mention) -> Mention:
    start, end = page.folded.span(mention.start, mention.end)
    return replace(mention, start=start, end=end)
