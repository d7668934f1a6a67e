"""What every reviewing command does: read, run, write, and work out the exit status."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from evenhand.api import Evenhand
from evenhand.cli.main import complain
from evenhand.cli.request import Request, input_files, read_sources
from evenhand.core.charter import Charter
from evenhand.core.source import Source
from evenhand.documents.options import ReadOptions
from evenhand.features.pictures import words_in
from evenhand.render.formats import format_of
from evenhand.render.publishing import publishable_document
from evenhand.render.review import Review, WriteOptions
from evenhand.render.view import gathered
from evenhand.render.writing import write_reviews

__all__ = ["Request", "review"]

Item = TypeVar("Item")
Features = Mapping[str, Mapping[str, Any]]

_NEED_THE_ENCODER = ("bias", "validate", "classify", "anonymize", "risk")
_CLOSED_PIPE = 141  # What a shell reports for a command that SIGPIPE ended.


def review(
    feature: str, request: Request, options: Mapping[str, Any] | None = None, also: Features | None = None
) -> int:
    """`also` names further features for the same pass, each with its options."""
    output_format = request.output_format or format_of(request.output, feature)
    engine = Evenhand(charter=request.charter)
    reading = ReadOptions(
        request.text_column,
        request.title_column,
        request.id_column,
        request.category_column,
        request.sheet,
        engine.settings.max_text_bytes,
        ocr=partial(words_in, engine.tools, complain),
        notify=complain,
    )
    sources = _started(read_sources(request, input_files(request, reading), reading))
    if feature in _NEED_THE_ENCODER:
        engine.tools.preload("encoder")  # While the feature is imported.
    tally = _Tally()
    # As a setting, the provider would be handed the key and address meant for the one that the environment names.
    provider = {"provider": request.provider} if request.provider else {}
    features = {name: {**own, **provider} for name, own in {feature: options or {}, **(also or {})}.items()}
    reviews = tally.count(_reviews(engine, features, _charter(engine.charter, request), sources))
    if request.output or not sys.stdout.isatty():
        reviews = _with_progress(reviews)
    writing = WriteOptions(request.drop_columns, request.delimiter, request.several_inputs, complain)
    try:
        write_reviews(feature, reviews, request.output, output_format, writing)
    except BrokenPipeError:
        # Python would otherwise complain when it flushes standard output on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _CLOSED_PIPE
    return tally.status


def _started(sources: Iterator[Source]) -> Iterator[Source]:
    """Reads the first at once, so that a bad file is refused before anything is loaded or written."""
    return chain(list(islice(sources, 1)), sources)


def _charter(charter: Charter, request: Request) -> Charter:
    if not (request.allow or request.silence):
        return charter
    exceptions = {
        "allowed_terms": [*charter.allowed_terms, *request.allow],
        "silenced_rules": [*charter.silenced_rules, *request.silence],
    }
    return Charter.model_validate(charter.model_dump() | exceptions)


def _reviews(engine: Evenhand, features: Features, charter: Charter, sources: Iterable[Source]) -> Iterator[Review]:
    together = dict(features)
    # What is translated is what will be published, so that pass comes after the others.
    translation = together.pop("translate", None) if len(together) > 1 else None
    waiting: deque[Source] = deque()
    documents = (source.document for source in _noted(sources, waiting))
    rows = engine.run_together(together.items(), documents, charter=charter)
    reviews = (Review(waiting.popleft(), dict(zip(together, results, strict=True))) for results in rows)
    return reviews if translation is None else _translated(engine, translation, reviews)


def _translated(engine: Evenhand, options: Mapping[str, Any], reviews: Iterable[Review]) -> Iterator[Review]:
    waiting: deque[Review] = deque()
    documents = (publishable_document(done.source.document, done.results) for done in _noted(reviews, waiting))
    pairs = ((waiting.popleft(), translation) for translation in engine.run("translate", documents, **options))
    return (replace(done, results={**done.results, "translate": translation}) for done, translation in pairs)


def _noted(items: Iterable[Item], waiting: deque[Item]) -> Iterator[Item]:
    for item in items:
        waiting.append(item)
        yield item


def _with_progress(reviews: Iterable[Review]) -> Iterator[Review]:
    console = Console(stderr=True)
    columns = TextColumn("Reviewing"), BarColumn(), TextColumn("{task.completed:,.0f} done"), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not sys.stderr.isatty()
    ) as progress:
        yield from progress.track(reviews)


class _Tally:
    """The exit status so far. Errors go to standard error as they come, and are not repeated for each row."""

    def __init__(self) -> None:
        self.status = 0
        self._recent: deque[str] = deque(maxlen=20)

    def count(self, reviews: Iterable[Review]) -> Iterator[Review]:
        for done in reviews:
            failed = any(result.status == "failed" for result in done.results.values())
            self.status = max(self.status, 2 if failed else int(done.result.needs_action))
            for error in gathered(done, "errors"):
                if error not in self._recent:
                    self._recent.append(error)
                    complain(error)
            yield done
