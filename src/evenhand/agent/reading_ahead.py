"""Keeps the encoder busy on the next batch while this thread reviews the current one."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import cache

from evenhand.agent.preflight import is_fit
from evenhand.core.document import Document
from evenhand.features.reading import is_encoded, start_reading
from evenhand.features.shape import Feature, Memo
from evenhand.tools.encoder.protocol import QueueingEncoder, Start
from evenhand.tools.registry import ToolRegistry


def read_ahead(
    batches: Iterable[list[Document]], features: Iterable[Feature], tools: ToolRegistry
) -> Iterator[tuple[list[Document], Memo]]:
    """Each batch, with a memo in which its reading may have begun.

    A batch of one is given before the next is asked for, since its source may be waiting for the answer.
    """
    # The events of a watched run tell of one batch after another.
    wanted = not tools.is_watched and any(map(is_encoded, features))
    waiting: deque[tuple[list[Document], Memo]] = deque()
    with ExitStack() as stack:

        @cache
        def queue() -> Start | None:
            encoder = tools.encoder
            return stack.enter_context(encoder.queue()) if isinstance(encoder, QueueingEncoder) else None

        try:
            for batch in batches:
                memo: Memo = {}
                if wanted and batch[0].image is None:
                    # The agent meets the same fault again, and reports it.
                    with suppress(Exception):
                        fit = [document for document in batch if is_fit(document, tools.settings)]
                        if fit and (start := queue()):
                            start_reading(tools, memo, fit, start)
                waiting.append((batch, memo))
                while len(waiting) > (1 if memo and len(batch) > 1 else 0):
                    yield waiting.popleft()
        except Exception:  # A source that breaks still gets its earlier batches answered.
            yield from waiting
            raise
        yield from waiting
