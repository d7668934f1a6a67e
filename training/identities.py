"""Invents names, addresses and places, from Faker's lists and our own."""

import importlib
from functools import cache
from random import Random

from training import lexicon

_FRENCH = ("fr_FR", "fr_BE", "fr_CA", "fr_CH")
_ENGLISH = ("en_GB", "en_US", "en_IE")
_WORLD = ("en_IN", "es_ES", "it_IT", "de_DE", "pt_PT", "pl_PL", "tr_TR", "nl_NL", "ro_RO", "sv_SE")
_MOST_A_LOCALE = 1500


@cache
def faker_names(kind: str, locales: tuple[str, ...]) -> list[str]:
    """Faker's `first_names` or `last_names` for some locales."""
    names: list[str] = []
    for locale in locales:
        found = sorted(getattr(importlib.import_module(f"faker.providers.person.{locale}").Provider, kind, ()))
        names += Random(0).sample(found, min(len(found), _MOST_A_LOCALE))
    return [name for name in names if name.istitle()]


def known_first_names() -> set[str]:
    """First names that a reader of French or English would recognise."""
    return {*faker_names("first_names", _FRENCH + _ENGLISH), *lexicon.load("names")["first_names"]}


class Identities:
    """Each method draws one string."""

    def __init__(self, lang: str, chance: Random) -> None:
        self._french, self._chance = lang == "fr", chance

    def pick(self, key: str) -> str:
        """An entry of one of the lists in names.toml."""
        return self._chance.choice(lexicon.load("names")[key])

    def first(self) -> str:
        name = self._name_part("first_names", "first_names")
        if self._french and self._sometimes(0.1):
            return f"{self._chance.choice(['Jean', 'Marie', 'Anne', 'Pierre', self.pick('first_names')])}-{name}"
        return name

    def last(self) -> str:
        if self._sometimes(0.08):
            return self.pick("famous").partition(" ")[2]
        name = self._name_part("surnames", "last_names")
        if self._sometimes(0.07):
            name += "-" + self._name_part("surnames", "last_names")
        return name.upper() if self._sometimes(0.06) else name

    def full(self) -> str:
        first, last = self.first(), self.last()
        forms = {
            f"{first} {last}": 20,
            f"{last.upper()} {first}": 1.5,
            f"{first[0]}. {last}": 2,
            f"{first} {last[0].upper()}.": 1,
            f"{first} {self.first()} {last}": 1,
            self.pick("famous"): 2,
        }
        return self._chance.choices(list(forms), list(forms.values()))[0]

    def name(self) -> str:
        if self._sometimes(0.03):
            return self.pick("mononyms")
        return self._chance.choice([self.full, self.full, self.first, self.last])()

    def after_title(self) -> str:
        if self._sometimes(0.06):
            return self.last()[0].upper() + self._chance.choice([".", "...", ""])
        return self._chance.choice([self.last, self.last, self.full])()

    def town(self) -> str:
        if self._sometimes(0.2):
            return self.pick("regions")
        if self._french and self._sometimes(0.15):
            saint = self._chance.choice(faker_names("first_names", ("fr_FR",)))
            return f"Saint-{saint}{self._chance.choice(['', '-sur-Mer', '-les-Bains', '-du-Bois'])}"
        return self.pick("towns" if self._french else "towns_en")

    def street(self) -> str:
        if not self._french:
            name = self.last() if self._sometimes(0.4) else self.pick("street_names_en")
            return f"{name} {self.pick('street_kinds_en')}"
        name = self._namesake() if self._sometimes(0.55) else self.pick("street_names")
        return f"{self.pick('street_kinds')} {name}"

    def building(self) -> str:
        if self._french:
            return f"{self.pick('buildings')} {self._namesake()}"
        return f"{self._namesake()} {self.pick('buildings_en')}"

    def home(self) -> str:
        chance = self._chance
        number = str(chance.randint(1, chance.choice([20, 60, 300])))
        if self._french:
            line = f"{number}{chance.choice(['', '', '', '', ',', ',', ' bis', ' ter', 'B'])} {self.street()}"
            if self._sometimes(0.08):
                line = f"lieu-dit {self.pick('hamlets')}"
            if self._sometimes(0.12):
                line = ", ".join(chance.sample([line, self.pick("flats")], 2))
            town, code = self.pick("towns"), f"{chance.randint(1, 95):02}{chance.randint(0, 99):02}0"
            ends = [
                "",
                "",
                f", {code} {town}",
                f" {code} {town}",
                f"\n{code} {town.upper()}",
                f" à {town}",
                f", {town}",
            ]
        else:
            line = f"{chance.choice(['', '', '', '', 'Flat 2, ', 'Apt 14B, '])}{number} {self.street()}"
            town, letters = self.pick("towns_en"), "".join(chance.choices("ABDEHLNPRSW", k=4))
            code = f"{letters[:2]}{chance.randint(1, 20)} {chance.randint(1, 9)}{letters[2:]}"
            state = f"{chance.choice(['NY', 'CA', 'IL', 'TX'])} {chance.randint(10000, 99999)}"
            ends = ["", f", {town}", f", {town} {code}", f"\n{town}\n{code}", f", {town}, {state}"]
        return line + chance.choice(ends)

    def phone(self) -> str:
        pairs = [f"{self._chance.randint(0, 99):02}" for _ in range(4)]
        return self._chance.choice([" ", ".", ""]).join([self._chance.choice(["06", "07", "02"]), *pairs])

    def email(self) -> str:
        return f"{self._chance.choice(['contact', 'info', 'asso29', 'bureau'])}@example.org"

    def _namesake(self) -> str:
        name = self.pick("famous") if self._sometimes(0.6) else f"{self.first()} {self.last()}"
        hyphenated = name.replace(" ", "-") if self._french else name
        return self._chance.choice([name, name, hyphenated, name.partition(" ")[2]])

    def _name_part(self, ours: str, fakers: str) -> str:
        if self._sometimes(0.3):
            return self.pick(ours)
        local = (("fr_FR",), _FRENCH, _FRENCH) if self._french else (_ENGLISH,) * 3
        return self._chance.choice(faker_names(fakers, self._chance.choice([*local, _WORLD])))

    def _sometimes(self, probability: float) -> bool:
        return self._chance.random() < probability
