"""Times one pass of the bare encoder over a file (FILE MODEL [shared]), with the whole file sorted by length."""

import sys

from benchmarks.speed.bare import BareEncoder
from benchmarks.speed.stopwatch import Stopwatch, documents_in, report
from evenhand.tools.encoder.windows import batches


def one_pass(encoder: BareEncoder, texts: list[str]) -> None:
    windows = [window for text in texts for window in encoder.windows(text)]
    encoder.encode_batches([[windows[at] for at in batch] for batch in batches([*map(len, windows)])])


def main(path: str, model: str, shared: str = "") -> None:
    encoder = BareEncoder(model, shared=bool(shared))
    texts, watch = [document.whole for document in documents_in(path)], Stopwatch()
    one_pass(encoder, texts[:32])
    with watch.running():
        one_pass(encoder, texts)
    report(**watch)


if __name__ == "__main__":
    main(*sys.argv[1:])
