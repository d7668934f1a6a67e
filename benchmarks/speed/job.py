"""Times Evenhand over a file (FILE FEATURE ...): from its lines to each result's JSON, once the tools are loaded."""

import sys
from collections.abc import Iterable, Sequence

from benchmarks.speed.stopwatch import Stopwatch, documents_in, report
from evenhand import Document, Evenhand

WARM_UP = (
    "We would like more benches in the square, and so would Mrs Brown.",
    "Nous voudrions davantage de bancs sur la place, et Mme Durand aussi.",
)


def review(engine: Evenhand, features: Sequence[str], documents: Iterable[Document | str]) -> None:
    for results in engine.run_together([(feature, {}) for feature in features], documents):
        for result in results:
            assert result.status == "success", result.errors
            result.model_dump_json()


def main(path: str, *features: str) -> None:
    engine, watch = Evenhand(llm_provider="none"), Stopwatch()
    review(engine, features, WARM_UP)
    with watch.running():
        review(engine, features, documents_in(path))
    report(**watch)


if __name__ == "__main__":
    main(*sys.argv[1:])
