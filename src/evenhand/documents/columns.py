"""Works out which column holds what."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from evenhand.core.source import Cell, column_key
from evenhand.core.text import fold
from evenhand.documents.options import NO_COLUMN, ChoiceError, ReadOptions

# For each role, names from the surest to the least sure, without accents or a plural.
_NAMES = {
    "text": (
        "text",
        "body texte contenu content corps",
        "description descriptif message comment commentaire contribution proposition proposal avis feedback review "
        "reponse response answer remarque observation idee idea suggestion verbatim annonce advert post",
    ),
    "title": ("title titre", "intitule subject sujet objet heading headline"),
    "id": ("id", "identifiant identifier uuid", "reference ref numero no n"),
    "category": ("category categorie", "theme thematique rubrique topic"),
    "lang": ("lang language langue locale",),
}
_RANKS = {
    name: (role, rank) for role, tiers in _NAMES.items() for rank, tier in enumerate(tiers) for name in tier.split()
}
_PART_OF_A_NAME = 10
_LABEL_WORDS = 6  # A longer header is a survey's question.
_ABOUT = re.compile(
    r"\b(?:date|auteur|author|nom|name|url|lien|link|nombre|count|type|statut|status|state|etat|id|e?mail"
    r"|(?:tele)?phone|add?resse?)\b"
)
_LOCALE = re.compile(r"(?:/name)?(?:/machine_translations)?/(?!id$)[a-z]{2}(?:[-_][a-z]{2})?$|/name$", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_PROSE_WORDS = 4


@dataclass(frozen=True)
class Layout:
    """For each role, its column; or several, when an export has one for each language."""

    columns: Mapping[str, tuple[str, ...]]
    unread: tuple[str, ...] = ()
    """Other columns that hold prose."""
    roles: Mapping[str, str] = field(default_factory=dict)


@lru_cache(maxsize=4096)
def stem(column: str) -> str:
    """Decidim's `body/fr` and `body/machine_translations/en` are both `body`."""
    return _LOCALE.sub("", column)


@lru_cache(maxsize=4096)
def role_of(column: str) -> tuple[str, int] | None:
    """What a header names, and how surely: 0 is the surest."""
    name = stem(column)
    words = [word if word in _RANKS else word.removesuffix("s") for word in _WORD.findall(fold(name[:80]).text)]
    known = [_RANKS[word] for word in words if word in _RANKS]
    if "/" in name or not known:
        return None
    if len(words) == 1:
        return known[0]
    if words[0] in ("id", "identifiant"):
        return "id", _PART_OF_A_NAME
    if len(words) > _LABEL_WORDS or _is_about(column):
        return None
    roles = {role for role, _ in known}
    return next(((role, _PART_OF_A_NAME) for role in ("title", "category", "text") if role in roles), None)


def is_named(column: str) -> bool:
    """Whether this is, by itself, one of the usual headers."""
    return (role := role_of(column)) is not None and role[1] < _PART_OF_A_NAME


def find_column(columns: Sequence[str], wanted: str) -> str | None:
    if wanted in columns:
        return wanted
    return next((column for column in columns if column_key(column) == column_key(wanted)), None)


def lay_out(columns: Sequence[str], sample: Sequence[Mapping[str, Cell]], name: str, options: ReadOptions) -> Layout:
    """Goes by the user's choice, then by the headers, then by where the prose is. It never picks between equals."""
    chosen = _given(columns, name, options)
    values = {column: [row[column] for row in sample if row.get(column) not in (None, "")] for column in columns}

    def free(test: Callable[[str], object]) -> list[str]:
        taken = {stem(column) for group in chosen.values() for column in group}
        return [c for c in columns if stem(c) not in taken and "machine_translations" not in c and test(c)]

    def named(role: str) -> list[str]:
        ranks = {column: found[1] for column in free(role_of) if (found := role_of(column)) and found[0] == role}
        if role in ("text", "title"):  # Decidim's `comments` is a count.
            ranks = {c: rank for c, rank in ranks.items() if rank < 2 or _has_words(values[c]) or not sample}
        elif role == "id":  # A "Reference" that most rows lack does not identify them.
            ranks = {c: rank for c, rank in ranks.items() if rank == 0 or 2 * len(values[c]) >= len(sample)}
        best = min(ranks, key=lambda column: (not values[column], ranks[column]), default=None)
        return [c for c in ranks if best and ranks[c] == ranks[best] and (values[c] or stem(c) == stem(best))]

    for role in ("id", "category", "lang"):
        if role not in chosen and (found := named(role)):
            chosen[role] = _one_stem(found)
    titles = [] if "title" in chosen else named("title")
    if "text" not in chosen:
        texts = named("text")
        if not (texts and is_named(texts[0])):
            prose = free(lambda column: not _is_about(column) and _is_prose(values[column]))
            texts = list(dict.fromkeys([*texts, *(column for column in prose if column not in titles)]))
            if len({stem(column) for column in titles}) > 1:
                texts = [*titles, *texts]
        if not (texts or titles or chosen.get("title")):
            texts = free(lambda column: not _is_about(column) and _has_words(values[column]))
            if not texts:
                raise _choice(f"{name}: no column seems to hold a text", columns, options)
        both = any(sum(row.get(column) not in (None, "") for column in texts) > 1 for row in sample)
        if both or len({stem(column) for column in texts}) > 1:
            raise _choice(f"{name}: several columns could hold the text", texts, options)
        if texts:
            chosen["text"] = tuple(texts)
    if len({stem(column) for column in titles}) == 1:
        chosen["title"] = tuple(titles)
    roles = {column: role for role, group in chosen.items() for column in group}
    reviewed = {stem(column) for column, role in roles.items() if role in ("title", "text")}
    roles |= {column: "copy" for column in columns if stem(column) in reviewed and column not in roles}
    return Layout(chosen, tuple(free(lambda column: not _is_about(column) and _is_prose(values[column]))), roles)


def listed(names: Sequence[str]) -> str:
    return ", ".join(f'"{name:.60}"' for name in names[:40]) + (", …" if names[40:] else "")


def _given(columns: Sequence[str], name: str, options: ReadOptions) -> dict[str, tuple[str, ...]]:
    chosen: dict[str, tuple[str, ...]] = {}
    for role in ("id", "category", "title", "text"):
        wanted = getattr(options, f"{role}_column")
        if wanted == NO_COLUMN and role != "text":
            chosen[role] = ()
        elif wanted:
            if (column := find_column(columns, wanted)) is None:
                message = f'{name}: there is no column "{wanted}"; the columns are {listed(columns)}'
                raise ChoiceError(message, f"{role}_column", tuple(columns))
            chosen[role] = (column,)
    return chosen


def _choice(problem: str, candidates: Sequence[str], options: ReadOptions) -> ChoiceError:
    message = f"{problem}; name one with {options.spelt('text_column')}: {listed(candidates)}"
    return ChoiceError(message, candidates=tuple(candidates))


def _one_stem(columns: Sequence[str]) -> tuple[str, ...]:
    return tuple(column for column in columns if stem(column) == stem(columns[0]))


@lru_cache(maxsize=4096)
def _is_about(column: str) -> bool:
    """Such columns as "Date du commentaire" are about a text, and are not one."""
    words = _WORD.findall(fold(column[:200]).text)
    return len(words) <= _LABEL_WORDS and bool(_ABOUT.search(" ".join(words)))


def _has_words(values: Sequence[Cell]) -> bool:
    return any(isinstance(value, str) and _WORD.search(value) for value in values)


def _is_prose(values: Sequence[Cell]) -> bool:
    """Several words a cell on average, and not a few labels repeated."""
    words = sum(len([word for word in str(value)[:400].split() if _WORD.search(word)]) for value in values)
    return words >= _PROSE_WORDS * len(values) > 0 and (len(values) < 10 or 4 * len(set(values)) > len(values))
