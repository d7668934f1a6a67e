"""Times a call for each text of a file (FILE MODEL FEATURE ...), in turn with a call of the bare encoder."""

import sys

from benchmarks.speed.bare import BareEncoder
from benchmarks.speed.job import WARM_UP, review
from benchmarks.speed.stopwatch import Stopwatch, documents_in, report
from evenhand import Evenhand


def main(path: str, model: str, *features: str) -> None:
    engine, bare = Evenhand(llm_provider="none"), BareEncoder(model)
    review(engine, features, WARM_UP)
    bare.encode(WARM_UP[0])
    watches = {name: Stopwatch() for name in ("bare", *features)}
    for document in documents_in(path):
        with watches["bare"].running():
            bare.encode(document.whole)
        for feature in features:
            with watches[feature].running():
                review(engine, [feature], [document])
    report(**watches)


if __name__ == "__main__":
    main(*sys.argv[1:])
