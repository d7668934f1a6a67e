"""Peak memory for reading and writing ten times the rows.

    python -m benchmarks.memory_rows [--rows 10000] [--feature validate] [csv xlsx html jsonl]

Each figure is the peak of a process of its own. By default each row gets an empty result and no model is loaded, which
is the stricter test: the model's memory would hide any growth. With --feature the real command runs.
"""

import argparse
import csv
import os
import random
import sys
import tempfile
from pathlib import Path

WORDS = ("école", "vélo", "marché", "la", "le", "des", "pour", "mairie", "bancs", "été", "quartier", "une", "près")
TARGET = 1.2


def build(path: Path, rows: int) -> None:
    chance = random.Random(0)
    with path.open("w", encoding="cp1252", newline="") as stream:
        writer = csv.writer(stream, delimiter=";")
        writer.writerow(("ID", "Auteur", "Titre", "Contenu"))
        for number in range(rows):
            title, text = (" ".join(chance.choices(WORDS, k=count)) for count in (4, 40))
            writer.writerow((f"{number:06}", f"auteur{number}", title, f"{text}.\nMerci ({number})."))


def copy(given: str, output: str) -> None:
    from evenhand.core.result import Result
    from evenhand.documents.reading import read_file
    from evenhand.render.review import Review
    from evenhand.render.writing import write_reviews

    reviews = (Review(source, {"copy": Result.of(source.document)}) for source in read_file(Path(given)))
    write_reviews("copy", reviews, Path(output))


def measure(given: Path, output: Path, feature: str | None) -> tuple[float, float]:
    """Peak megabytes, and seconds of CPU."""
    if feature:
        arguments = ["-m", "evenhand", "run", feature, str(given), "--output", str(output)]
    else:
        code = "import sys; from benchmarks.memory_rows import copy; copy(*sys.argv[1:])"
        arguments = ["-c", code, str(given), str(output)]
    _, _, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *arguments], os.environ), 0)
    if not output.exists():
        raise SystemExit(f"{output.name} was not written")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("formats", nargs="*", default=["csv", "xlsx", "html", "jsonl"])
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--feature")
    arguments = parser.parse_args()
    sizes = (arguments.rows, 10 * arguments.rows)
    print(f"CSV in, {sizes[0]:,} rows then {sizes[1]:,}. The target for memory is at most {TARGET} times.")
    with tempfile.TemporaryDirectory() as folder:
        for size in sizes:
            build(Path(folder, f"{size}.csv"), size)
        for suffix in arguments.formats:
            (small, quick), (large, slow) = (
                measure(Path(folder, f"{size}.csv"), Path(folder, f"out-{size}.{suffix}"), arguments.feature)
                for size in sizes
            )
            memory = f"{small:.0f} MB then {large:.0f} MB ({large / small:.2f} times)"
            print(f"{suffix:5} out: {memory}; CPU {quick:.1f} s then {slow:.1f} s ({slow / quick:.1f} times)")


if __name__ == "__main__":
    main()
