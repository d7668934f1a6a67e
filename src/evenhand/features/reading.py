"""The first step of every text feature: language, sentences and the encoder's one pass. Done once for a batch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from evenhand.core.document import Document, Excerpt
from evenhand.core.errors import describe
from evenhand.core.result import Result
from evenhand.features.shape import Run
from evenhand.tools.encoder.protocol import Reading
from evenhand.tools.language.protocol import LANGUAGES, Guess
from evenhand.tools.sentences.passages import passage_spans

TEXT_TOOLS = ("language", "sentences")

_FOREIGN_SENTENCE_LENGTH = 60


@dataclass
class ReadDocument:
    document: Document
    language: str
    """The language to answer in: one of `LANGUAGES`."""
    other_language: str | None = None
    """The language that all or part of it is in, when that is none of `LANGUAGES`."""
    sentences: list[tuple[Excerpt, Sequence[str]]] = field(default_factory=list)
    """Each sentence, with the languages whose rules apply to it."""
    passages: list[tuple[Excerpt, Reading]] = field(default_factory=list)
    """Empty when the encoder failed."""
    model_version: str | None = None
    model_error: str | None = None

    @property
    def embedding(self) -> NDArray[np.float32]:
        """The whole document's, of unit length."""
        weights = np.sqrt([len(excerpt.text) for excerpt, _ in self.passages], dtype=np.float32)
        total = weights @ np.stack([reading.embedding for _, reading in self.passages])
        return np.asarray(total / np.linalg.norm(total), dtype=np.float32)

    def record_on(self, result: Result, *needs_model: str) -> None:
        """Notes on a result what the reading could not do. `needs_model` names the checks that depend on it."""
        result.metadata.language = self.other_language or self.language
        result.metadata.versions.model = self.model_version
        if self.model_error:
            result.degrade(self.model_error, *needs_model)
        if self.other_language:
            warning = f"The text seems to be in '{self.other_language}'. Only English and French are measured."
            result.skip("language", warning=warning)


def read_documents(run: Run, documents: Sequence[Document], *, encode: bool = True) -> list[ReadDocument]:
    """With `encode=False` the encoder is left alone and `passages` may be empty."""
    known: dict[Document, ReadDocument] = run.memo.setdefault(ReadDocument, {})
    if new := [document for document in dict.fromkeys(documents) if document not in known]:
        known.update(zip(new, _split(run, new), strict=True))
    if encode:
        wanted = (known[document] for document in dict.fromkeys(documents))
        _encode(run, [read for read in wanted if not (read.passages or read.model_error)])
    return [known[document] for document in documents]


def _split(run: Run, documents: Sequence[Document]) -> list[ReadDocument]:
    identified = run.tools.language.identify([document.whole for document in documents])
    guesses = [_declared(document.lang, guess) for document, guess in zip(documents, identified, strict=True)]
    pairs = list(zip(documents, guesses, strict=True))
    spans = iter(run.tools.sentences.split([(text, g.language) for d, g in pairs for text in d.fields.values()]))
    excerpts = [
        [Excerpt(name, a, text[a:b]) for name, text in document.fields.items() for a, b in next(spans)]
        for document in documents
    ]
    several = [excerpt.text for sentences in excerpts if len(sentences) > 1 for excerpt in sentences]
    own_guesses = iter(run.tools.language.identify(several) if several else ())
    reads = []
    for (document, guess), sentences, alone in zip(pairs, excerpts, identified, strict=True):
        read = ReadDocument(document, guess.language, guess.other)
        for excerpt in sentences:
            own = next(own_guesses) if len(sentences) > 1 else alone
            # A document can change language, and an insult must not hide in the one that we did not expect.
            likeliest = own if own.sure else guess
            read.sentences.append((excerpt, [likeliest.language] if likeliest.sure else LANGUAGES))
            if own.other and len(excerpt.text) >= _FOREIGN_SENTENCE_LENGTH:
                read.other_language = read.other_language or own.other
        reads.append(read)
    return reads


def _declared(lang: str | None, identified: Guess) -> Guess:
    code = (lang or "").strip().lower().replace("_", "-").partition("-")[0]
    if code in LANGUAGES:
        return Guess(code, sure=True)
    return Guess(identified.language, sure=False, other=code) if code else identified


def _encode(run: Run, reads: Sequence[ReadDocument]) -> None:
    if not reads:
        return
    passages = [list(_passages(read)) for read in reads]
    try:
        encoder = run.tools.encoder
        readings = iter(encoder.read([passage.text for own in passages for passage in own]))
    except Exception as error:  # Whatever went wrong with the model, the rules can still answer.
        for read in reads:
            read.model_error = describe(error)
        return
    for read, own in zip(reads, passages, strict=True):
        read.passages = [(passage, next(readings)) for passage in own]
        read.model_version = encoder.version


def _passages(read: ReadDocument) -> Iterator[Excerpt]:
    for name, text in read.document.fields.items():
        spans = passage_spans((own.start, own.end) for own, _ in read.sentences if own.field == name)
        yield from (Excerpt(name, start, text[start:end]) for start, end in spans)
