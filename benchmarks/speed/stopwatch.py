"""What the measuring processes share."""

import json
import resource
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evenhand import Document


def documents_in(path: str) -> Iterator[Document]:
    with Path(path).open(encoding="utf-8") as lines:
        yield from (Document(**json.loads(line)) for line in lines)


class Stopwatch(Counter):
    """Adds up seconds on both clocks."""

    @contextmanager
    def running(self) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        self.update(wall=time.perf_counter() - wall, cpu=time.process_time() - cpu)


def report(**figures: object) -> None:
    print(json.dumps({**figures, "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10}))
