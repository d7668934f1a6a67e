"""Speed and memory, each figure beside its baseline. Run it on an idle machine.

python -m benchmarks.speed [--data FOLDER] [--texts 5000] [--cpu] [ROW ...]
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.speed.corpus import ADVERTS, PROPOSALS, load_corpus
from benchmarks.speed.figures import ROWS
from benchmarks.speed.rig import Rig, UnmeasurableError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"by default all: {', '.join(ROWS)}")
    parser.add_argument("--data", type=Path, help=f"a folder with {PROPOSALS} and {ADVERTS}")
    parser.add_argument("--texts", type=int, default=5000)
    parser.add_argument("--cpu", action="store_true", help="CPU time in place of wall time, for a busy machine")
    parser.add_argument("--torch-python", type=Path, default=Path(".venv/torch/bin/python"))
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"there is no row named {min(unknown)}")
    if arguments.texts < 100:
        parser.error("--texts must be at least 100")
    documents, description = load_corpus(arguments.data, arguments.texts)
    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(documents, Path(folder), "cpu" if arguments.cpu else "wall", arguments.torch_python)
        print(f"{description}. Cores: {rig.cores}. Clock: {rig.clock} time.\n")
        print("| What | Measured | Baseline | Ratio | Target | |\n|---|---|---|---|---|---|", flush=True)
        for name in arguments.rows or ROWS:
            try:
                for figure in ROWS[name](rig):
                    print(figure, flush=True)
            except UnmeasurableError as error:
                print(f"| {name} | not measured: {error} | | | | |", flush=True)


if __name__ == "__main__":
    main()
