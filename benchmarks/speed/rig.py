"""Runs each measure in a process of its own, so that none has another's memory, caches or threads."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evenhand import Document
from evenhand.core.settings import load_settings
from evenhand.tools.encoder.fetch import fetch_model


class UnmeasurableError(Exception):
    """This machine lacks what a row needs."""


@dataclass
class Rig:
    documents: list[Document]
    folder: Path
    clock: str
    torch_python: Path
    cores: int = field(default_factory=lambda: len(os.sched_getaffinity(0)))
    model: Path = field(default_factory=lambda: fetch_model(load_settings()))
    _done: dict[tuple[object, ...], Any] = field(default_factory=dict)

    def measure(self, module: str, documents: Sequence[Document], *arguments: object, cores: int = 0) -> Any:
        """What `benchmarks.speed.<module>` prints for these documents. Rows that need the same run share it."""
        key = module, tuple(documents), arguments, cores or self.cores
        if key not in self._done:
            path = self.folder / "texts.jsonl"
            path.write_text("".join(json.dumps({"text": d.text, "title": d.title}) + "\n" for d in documents))
            python = self.torch_python if module == "bert" else sys.executable
            command = [python, "-m", f"benchmarks.speed.{module}", path, *arguments]
            self._done[key] = json.loads(self._run(command, cores))
        return self._done[key]

    def seconds(self, module: str, documents: Sequence[Document], *arguments: object, cores: int = 0) -> float:
        return self.measure(module, documents, *arguments, cores=cores)[self.clock]

    def seconds_to_exit(self, *arguments: object) -> float:
        """For a whole run of Python, from its start."""
        wall, cpu = time.perf_counter(), _children_cpu()
        self._run([sys.executable, *arguments])
        return time.perf_counter() - wall if self.clock == "wall" else _children_cpu() - cpu

    def _run(self, command: Sequence[object], cores: int = 0) -> str:
        # An installed package has its bytecode, whatever this checkout's settings.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        allowed = sorted(os.sched_getaffinity(0))[: cores or None]
        done = subprocess.run(
            [*map(str, command)],
            capture_output=True,
            text=True,
            env=environment,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
            check=False,
        )
        if done.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
        return done.stdout


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
