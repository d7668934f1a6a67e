"""The French forms that agreement rules ask for. Each gives None unless the dictionary confirms it."""

from collections.abc import Callable

import regex

from evenhand.tools.spelling.protocol import Dictionary

Found = regex.Match[str]

_PRESENT = {"je": "e", "j'": "e", "tu": "es", "il": "e", "elle": "e", "on": "e", "ils": "ent", "elles": "ent"}
_AGREEMENT = {"elle": "e", "ils": "s", "elles": "es", "feminine": "e", "masculines": "s", "feminines": "es"}


def _is_verb(stem: str, dictionary: Dictionary) -> bool:
    """Whether stem + "er" is a verb, unlike "quartier" and "hiver"."""
    participle = dictionary.knows(f"{stem}é")
    return (
        participle
        and dictionary.knows(f"{stem}er")
        and any(dictionary.knows(stem + end) for end in ("ez", "ait", "ent"))
    )


def _verb(ending: str) -> Callable[[Found, Dictionary], str | None]:
    def form(found: Found, dictionary: Dictionary) -> str | None:
        stem = regex.sub(r"(?:er|ez|ée?s?|e)$", "", found["x"])
        return stem + ending if _is_verb(stem, dictionary) else None

    return form


def _plural(found: Found, dictionary: Dictionary) -> str | None:
    word = found["x"]
    plurals = (f"{word}x", regex.sub(r"ai?l$", "aux", word), f"{word}s")
    known = [plural for plural in plurals if plural != word and dictionary.knows(plural)]
    return max(known, key=dictionary.frequency) if known and dictionary.knows(word) else None


def _present(found: Found, dictionary: Dictionary) -> str | None:
    stem = regex.sub(r"(?:e|es|ent)$", "", found["x"])
    mended = stem + _PRESENT[(found.groupdict().get("subject") or "ils").lower().strip()]
    # "il convient" and "il pressent" end in -ent, but are not plurals.
    is_singular = found["x"].endswith("ent") and dictionary.knows(found["x"][:-1] + "s")
    infinitive = regex.sub(r"è(?=[^aeiou]+$)", "e", stem)
    regular = any(_is_verb(each, dictionary) for each in (stem, infinitive, stem.replace("è", "é")))
    return mended if regular and dictionary.knows(found["x"]) and not is_singular else None


def _agreeing(found: Found, dictionary: Dictionary) -> str | None:
    groups = found.groupdict()
    subject = (groups.get("subject") or next(name for name in _AGREEMENT if groups.get(name))).lower()
    base = regex.sub(r"(?<=[éiutdln])e?s?$", "", found["x"])
    mended = base + _AGREEMENT[subject]
    return mended if dictionary.knows(mended) or (base.endswith("é") and _is_verb(base[:-1], dictionary)) else None


FORMS: dict[str, Callable[[Found, Dictionary], str | None]] = {
    "infinitive": _verb("er"),
    "participle": _verb("é"),
    "second_plural": _verb("ez"),
    "plural_participle": _verb("és"),
    "third_person": lambda found, _: found["x"].removesuffix("s") + "t",
    "plural": _plural,
    "present": _present,
    "agreeing": _agreeing,
}
