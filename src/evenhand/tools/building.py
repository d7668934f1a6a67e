"""Builds a model's folder in a child process, which gives its memory back."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole_folder(target: Path) -> Iterator[Path]:
    """A folder to fill, which becomes `target` only if the block ends well. The caller holds a lock on `target`."""
    partial = Path(f"{target}.partial")
    for abandoned in (target, partial):
        shutil.rmtree(abandoned, ignore_errors=True)
    partial.mkdir()
    try:
        yield partial
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def run_builder(module: str, *paths: Path, if_killed: str) -> None:
    """Raises `ChildProcessError` with the builder's last words, or `if_killed` when it had none."""
    command: list[str | Path] = [sys.executable, "-P", "-m", module, *paths]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False)
    if done.returncode:
        raise ChildProcessError(done.stderr.strip().rpartition("\n")[2] or if_killed)
