"""The rows of the table: what is compared with what, and the target."""

import operator
import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.speed.corpus import sample
from benchmarks.speed.rig import Rig, UnmeasurableError
from evenhand import Document

FEATURES = ("validate", "bias")
# `validate` gives the category too.
WHOLE_JOB = ("validate", "anonymize")
FAIRSENSE_MEGABYTES = 703

_BOUNDS = {"at least": operator.ge, "at most": operator.le}
_SHORT_CHARACTERS = 200
_COLD_RUNS = 5
_COLD_TEXT = "We would like more benches in the square."


@dataclass(frozen=True)
class Figure:
    what: str
    measured: float
    baseline: float
    unit: str
    bound: str
    target: float

    def __str__(self) -> str:
        ratio = self.measured / self.baseline
        amounts = " | ".join(
            f"{n:.{0 if n >= 100 else 1 if n >= 10 else 2}f} {self.unit}" for n in (self.measured, self.baseline)
        )
        verdict = "met" if _BOUNDS[self.bound](ratio, self.target) else "**short**"
        return f"| {self.what} | {amounts} | {ratio:.2f} | {self.bound} {self.target:.3g} | {verdict} |"


def _rate(rig: Rig, module: str, documents: list[Document], *arguments: object, cores: int = 0) -> float:
    return len(documents) / rig.seconds(module, documents, *arguments, cores=cores)


def encoder(rig: Rig) -> Iterator[Figure]:
    bare = _rate(rig, "bare_pass", rig.documents, rig.model)
    for feature in FEATURES:
        ours = _rate(rig, "job", rig.documents, feature)
        yield Figure(f"`{feature}`, against the bare encoder", ours, bare, "texts/s", "at least", 0.8)


def bert(rig: Rig) -> Iterator[Figure]:
    if not rig.torch_python.exists():
        raise UnmeasurableError(f"there is no {rig.torch_python}")
    some = sample(rig.documents, 10)
    theirs = _rate(rig, "bert", some)
    for feature in FEATURES:
        ours = _rate(rig, "job", rig.documents, feature)
        yield Figure(
            f"`{feature}`, against BERT-base on {len(some)} of the texts", ours, theirs, "texts/s", "at least", 6
        )


def together(rig: Rig) -> Iterator[Figure]:
    alone, joint = (rig.seconds("job", rig.documents, *features) for features in (["validate"], WHOLE_JOB))
    yield Figure("Validate, categorise and anonymise, against `validate`", joint, alone, "s", "at most", 1.25)


def warm(rig: Rig) -> Iterator[Figure]:
    short = [document for document in sample(rig.documents, 10) if len(document.whole) <= _SHORT_CHARACTERS]
    times = rig.measure("calls", short, rig.model, *FEATURES)
    for feature in FEATURES:
        ours, bare = (1000 * times[name][rig.clock] / len(short) for name in (feature, "bare"))
        yield Figure(f"`{feature}` on one short text, warm, against one bare call", ours, bare, "ms", "at most", 2.5)


def _need_two_cores(rig: Rig) -> None:
    if rig.cores < 2 or rig.clock != "wall":
        raise UnmeasurableError("it needs two cores, and wall time")


def cores(rig: Rig) -> Iterator[Figure]:
    _need_two_cores(rig)
    some = sample(rig.documents, 3)
    one, two = (_rate(rig, "job", some, "validate", cores=count) for count in (1, 2))
    yield Figure(f"`validate` on two cores, against one, on {len(some):,} texts", two, one, "texts/s", "at least", 1.7)


def threads(rig: Rig) -> Iterator[Figure]:
    """Checks that the baseline, like the engine, uses its cores in the better way."""
    _need_two_cores(rig)
    some = sample(rig.documents, 10)
    apart, shared = (_rate(rig, "bare_pass", some, rig.model, *way) for way in ([], ["shared"]))
    what = "The bare encoder with a batch on each core, against sharing each batch"
    yield Figure(what, apart, shared, "texts/s", "at least", 1)


def rows(rig: Rig) -> Iterator[Figure]:
    few, many = (rig.measure("job", given, "validate") for given in (sample(rig.documents, 10), rig.documents))
    yield Figure("Ten times the rows: time", many[rig.clock], few[rig.clock], "s", "at most", 11)
    yield Figure("Ten times the rows: peak memory", many["megabytes"], few["megabytes"], "MB", "at most", 1.2)


def length(rig: Rig) -> Iterator[Figure]:
    some = [document.whole for document in sample(rig.documents, 10)]
    parts = ["\n".join(some[first::10]) for first in range(10)]
    whole = "\n".join(parts)
    short = rig.measure("calls", [*map(Document, parts)], rig.model, "validate")["validate"][rig.clock] / 10
    long = rig.measure("calls", [Document(whole)], rig.model, "validate")["validate"][rig.clock]
    yield Figure(f"A text ten times as long ({len(whole):,} characters): time", long, short, "s", "at most", 11)


def cold(rig: Rig) -> Iterator[Figure]:
    commands = {name: ("-m", "evenhand", name, "--text", _COLD_TEXT) for name in FEATURES}
    commands["bare"] = ("-m", "benchmarks.speed.bare", rig.model, _COLD_TEXT)
    # The first round writes the bytecode and the caches.
    _, *rounds = (
        {name: rig.seconds_to_exit(*given) for name, given in commands.items()} for _ in range(1 + _COLD_RUNS)
    )
    for feature in FEATURES:
        ours, bare = (statistics.median(times[name] for times in rounds) for name in (feature, "bare"))
        yield Figure(f"`evenhand {feature}`, cold, against loading the bare encoder", ours, bare, "s", "at most", 2.5)


def memory(rig: Rig) -> Iterator[Figure]:
    peak = rig.measure("job", rig.documents, *WHOLE_JOB)["megabytes"]
    what = "Peak memory to validate and anonymise, against FairSense's (target: 600 MB)"
    yield Figure(what, peak, FAIRSENSE_MEGABYTES, "MB", "at most", 600 / FAIRSENSE_MEGABYTES)


ROWS = {row.__name__: row for row in (encoder, bert, together, warm, cores, threads, rows, length, cold, memory)}
