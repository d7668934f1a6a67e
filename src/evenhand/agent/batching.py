"""Gathers documents into the batches that the graph runs on."""

from collections.abc import Iterable, Iterator

from evenhand.core.document import Document

_BATCH_CHARACTERS = 200_000


def batches(documents: Iterable[Document], size: int) -> Iterator[list[Document]]:
    """Consecutive documents of one input type, few and small enough that memory does not grow with the input."""
    batch: list[Document] = []
    weight = 0
    for document in documents:
        if batch and document.input_type != batch[0].input_type:
            yield batch
            batch, weight = [], 0
        batch.append(document)
        weight += sum(len(part) for part in (document.text, document.image) if isinstance(part, str | bytes))
        if len(batch) >= size or weight >= _BATCH_CHARACTERS:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
