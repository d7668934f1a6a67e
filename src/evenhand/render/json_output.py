"""Results as JSON."""

from collections.abc import Iterable
from typing import TextIO

from evenhand.core.result import Result

# JSON allows these inside a string, but many readers of lines break at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def write_json_lines(results: Iterable[Result], stream: TextIO) -> None:
    for result in results:
        print(result.model_dump_json().translate(_LINE_BREAKS), file=stream, flush=True)


def write_json_array(results: Iterable[Result], stream: TextIO) -> None:
    stream.write("[")
    try:
        for number, result in enumerate(results):
            stream.write(f"{',' if number else ''}\n{result.model_dump_json(indent=2)}")
    finally:
        stream.write("\n]\n")


def write_json_object(results: Iterable[Result], stream: TextIO) -> None:
    (result,) = results
    print(result.model_dump_json(indent=2), file=stream)
