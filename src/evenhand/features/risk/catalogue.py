"""The catalogue of risks and actions: its file format, and the packaged files joined with a user's."""

import hashlib
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from evenhand.core.charter import Name, Wording, in_language
from evenhand.core.errors import ConfigurationError, InputError, describe
from evenhand.documents.decoding import read_text
from evenhand.documents.toml_files import parse_toml
from evenhand.features.risk.result import Function, Level
from evenhand.features.risk.wording import DATA, wording

Trait = Literal[
    "unreviewed",
    "generates", "media", "chat", "scores", "biometric", "vision", "speech", "physical", "recommends", "acts",
    "forecasts", "filters", "monitors", "hiring", "work", "credit", "insurance", "finance", "health", "education",
    "police", "migration", "welfare", "infrastructure", "politics", "commerce", "children", "code", "military",
    "science", "frontier", "legal",
]  # fmt: skip
TRAITS: tuple[str, ...] = get_args(Trait)

PACKAGED = Path(__file__).with_name("entries")
_LARGEST_FILE = 5_000_000
_FUNCTIONS: dict[str, Function] = {"GV": "GOVERN", "MP": "MAP", "MS": "MEASURE", "MG": "MANAGE"}
_FUNCTIONS |= {function: function for function in _FUNCTIONS.values()}


@cache
def nist_ids() -> frozenset[str]:
    return frozenset((DATA / "nist_ids.txt").read_text(encoding="utf-8").splitlines()[1:])


def _nist_id(value: str) -> str:
    if value not in nist_ids():
        raise ValueError(f"{value} is neither an AI RMF subcategory (MEASURE 2.11) nor an AI 600-1 id (MS-2.11-001)")
    return value


def _key_of(section: str) -> AfterValidator:
    def check(value: str) -> str:
        if value not in wording(section, "en"):
            raise ValueError(f"{value} is not one of {', '.join(wording(section, 'en'))}")
        return value

    return AfterValidator(check)


def _need(value: str) -> str:
    if unknown := set(value.split("|")) - set(TRAITS):
        raise ValueError(f"{min(unknown)} is not one of {', '.join(TRAITS)}")
    return value


def _worded(value: Wording) -> Wording:
    if not value:
        raise ValueError("it needs a wording in en or fr")
    return value


Worded = Annotated[Wording, AfterValidator(_worded)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    id: Name
    needs: tuple[Annotated[str, AfterValidator(_need)], ...] = ()
    unless: tuple[Trait, ...] = ()

    @cached_property
    def groups(self) -> list[set[str]]:
        """The system must have a trait of each."""
        return [set(need.split("|")) for need in self.needs]

    def suits(self, traits: Set[str]) -> bool:
        return traits.isdisjoint(self.unless) and all(not group.isdisjoint(traits) for group in self.groups)


class RiskEntry(_Entry):
    subdomain: Annotated[str, _key_of("subdomain")]
    name: Worded
    description: Worded
    severity: Annotated[Level, BeforeValidator(lambda level: str(level).upper())]
    harm: Annotated[str, _key_of("harm")]

    def text(self, language: str) -> str:
        return f"{in_language(self.name, language)}. {in_language(self.description, language)}"


class ActionEntry(_Entry):
    nist: Annotated[str, AfterValidator(_nist_id)]
    text: Worded
    treats: tuple[str, ...] = Field(min_length=1)

    @property
    def function(self) -> Function:
        return _FUNCTIONS[self.nist.replace("-", " ").split()[0]]


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1]
    risk: list[RiskEntry] = Field(default_factory=list)
    action: list[ActionEntry] = Field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Catalogue:
    risks: Sequence[RiskEntry]
    actions: Sequence[ActionEntry]
    own: Set[str]
    """The ids of the user's entries."""
    version: str

    @cached_property
    def treating(self) -> dict[str, list[int]]:
        """For each risk's id, the numbers of its actions."""
        numbers: dict[str, list[int]] = {risk.id: [] for risk in self.risks}
        for number, action in enumerate(self.actions):
            for risk_id in dict.fromkeys(action.treats):
                numbers[risk_id].append(number)
        return numbers


def load_catalogue(own: Path | None = None) -> Catalogue:
    """The packaged catalogue, with the file or the folder of files `own`. A changed file is read again."""
    if own is None:
        return _joined(())
    paths = sorted(own.glob("*.toml")) if own.is_dir() else [own]
    if not paths:
        raise ConfigurationError(f"the risk catalogue {own} holds no .toml file")
    try:
        return _joined(tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths))
    except OSError as error:
        raise ConfigurationError(f"the risk catalogue cannot be read: {describe(error)}") from error


@lru_cache(maxsize=8)
def _joined(stamps: tuple[tuple[Path, int, int], ...]) -> Catalogue:
    packaged = [_read(path) for path in sorted(PACKAGED.glob("*.toml"))]
    own = [_read(path) for path, *_ in stamps]
    risks = [risk for file, _ in packaged + own for risk in file.risk]
    actions = [action for file, _ in packaged + own for action in file.action]
    counts = Counter([*(risk.id for risk in risks), *(action.id for action in actions)])
    if repeated := [name for name, count in counts.items() if count > 1]:
        raise ConfigurationError(f"the risk catalogue has two entries with the id {repeated[0]}")
    treated = {risk_id for action in actions for risk_id in action.treats}
    if unknown := treated - {risk.id for risk in risks}:
        raise ConfigurationError(f"an action of the risk catalogue treats {min(unknown)}, which is not a risk")
    if untreated := {risk.id for risk in risks} - treated:
        raise ConfigurationError(f"no action of the risk catalogue treats {min(untreated)}")
    version = hashlib.sha256("\0".join(source for _, source in packaged + own).encode()).hexdigest()[:12]
    own_ids = {entry.id for file, _ in own for entries in (file.risk, file.action) for entry in entries}
    return Catalogue(risks, actions, own_ids, version)


def _read(path: Path) -> tuple[_File, str]:
    try:
        source = read_text(path, _LARGEST_FILE)
    except InputError as error:
        raise ConfigurationError(f"risk catalogue {error}") from error
    try:
        return _File.model_validate(parse_toml(source)), source
    except (InputError, ValidationError) as error:
        raise ConfigurationError(f"{path}: {describe(error)}") from error
