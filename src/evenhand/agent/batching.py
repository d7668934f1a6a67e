"""Gathers documents into the batches that the graph runs on."""

from collections.abc import Iterable, Iterator

from evenhand.core.document import Document

_BATCH_CHARACTERS = 200_000


def batches(documents: Iterable[Document], size: int) -> Iterator[list[Document]]:
    """Consecutive texts, few and small enough that memory does not grow with the input. A picture goes alone."""
    batch: list[Document] = []
    weight = 0
    for document in documents:
        if batch and document.image is not None:
            yield batch
            batch, weight = [], 0
        batch.append(document)
        weight += len(document.text) if isinstance(document.text, str) else 0
        if len(batch) >= size or weight >= _BATCH_CHARACTERS or document.image is not None:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
