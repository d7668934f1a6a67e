"""The first step of every text feature: language, sentences and the encoder's one pass. Done once for a batch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from evenhand.core.document import Document, Excerpt
from evenhand.core.errors import describe
from evenhand.core.result import Result
from evenhand.features.shape import Feature, Memo, Run
from evenhand.tools.encoder.protocol import Reading, Start
from evenhand.tools.language.protocol import LANGUAGES, Guess
from evenhand.tools.registry import ToolRegistry
from evenhand.tools.sentences.passages import PassageList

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

    @cached_property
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
    reads = _split_once(run.tools, run.memo, documents)
    if encode:
        _encode(run, [read for read in reads.values() if not (read.passages or read.model_error)])
    return [reads[document] for document in documents]


def is_encoded(feature: Feature) -> bool:
    """Whether a feature puts its documents through the encoder with `read_documents`."""
    return any({*TEXT_TOOLS, "encoder"} <= {*workflow.needs, *workflow.uses} for workflow in feature.workflows)


def start_reading(tools: ToolRegistry, memo: Memo, documents: Sequence[Document], start: Start) -> None:
    """Sets the encoder going on what `read_documents` will ask of it for these documents."""
    texts = _passages([*_split_once(tools, memo, documents).values()]).texts
    memo[Start, *texts] = start(texts)


def _split_once(tools: ToolRegistry, memo: Memo, documents: Sequence[Document]) -> dict[Document, ReadDocument]:
    known: dict[Document, ReadDocument] = memo.setdefault(ReadDocument, {})
    if new := [document for document in dict.fromkeys(documents) if document not in known]:
        known.update(zip(new, _split(tools, new), strict=True))
    return {document: known[document] for document in documents}


def _split(tools: ToolRegistry, documents: Sequence[Document]) -> list[ReadDocument]:
    identified = tools.language.identify([document.whole for document in documents])
    guesses = [_declared(document.lang, guess) for document, guess in zip(documents, identified, strict=True)]
    pairs = list(zip(documents, guesses, strict=True))
    spans = iter(tools.sentences.split([(text, g.language) for d, g in pairs for text in d.fields.values()]))
    excerpts = [
        [Excerpt(name, a, text[a:b]) for name, text in document.fields.items() for a, b in next(spans)]
        for document in documents
    ]
    several = [excerpt.text for sentences in excerpts if len(sentences) > 1 for excerpt in sentences]
    own_guesses = iter(tools.language.identify(several) if several else ())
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
    passages = _passages(reads)
    try:
        encoder = run.tools.encoder
        finish = run.memo.pop((Start, *passages.texts), None)
        by_field = iter(passages.by_string(finish() if finish else encoder.read(passages.texts)))
    except Exception as error:  # Whatever went wrong with the model, the rules can still answer.
        for read in reads:
            read.model_error = describe(error)
        return
    for read in reads:
        read.model_version = encoder.version
        for name in read.document.fields:
            read.passages += [(Excerpt(name, start, text), reading) for start, text, reading in next(by_field)]


def _passages(reads: Sequence[ReadDocument]) -> PassageList:
    return PassageList(
        [
            (text, [(own.start, own.end) for own, _ in read.sentences if own.field == name])
            for read in reads
            for name, text in read.document.fields.items()
        ]
    )
