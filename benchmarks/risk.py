"""A warm assessment against the bare encoder on the same text: `python -m benchmarks.risk`.

Times are CPU time, which other work on the machine disturbs less than wall time.
"""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

from evenhand import Evenhand

_SENTENCES = [
    "Our recruitment software scores incoming CVs and ranks the job applicants for the hiring manager.",
    "It was trained on eight years of the company's own decisions, and is run by a supplier in Ireland.",
    "Recruiters see the first twenty names, and the other candidates receive a standard refusal.",
    "Applications are kept for two years, together with the notes taken at each interview.",
]
_TEXTS = {
    "sentence": _SENTENCES[0],
    "paragraph": " ".join(_SENTENCES),
    "ten pages": "\n\n".join(" ".join(f"At site {n}: {line}" for line in _SENTENCES) for n in range(60)),
}


def _milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def main() -> None:
    engine = Evenhand(threads=1, llm_provider="none", embedding_provider="auto")
    engine.assess_risk(_TEXTS["paragraph"])
    print(f"{'text':10} {'characters':>10} {'encoder ms':>10} {'assessment ms':>13} {'ratio':>5}")
    for name, text in _TEXTS.items():
        tasks = partial(engine.tools.encoder.read, [text]), partial(engine.assess_risk, text)
        rounds = [[_milliseconds(task) for task in tasks] for _ in range(2 if len(text) > 5000 else 25)]
        bare, whole = map(median, zip(*rounds, strict=True))
        print(f"{name:10} {len(text):10,} {bare:10.1f} {whole:13.1f} {whole / bare:5.1f}")


if __name__ == "__main__":
    main()
