"""The masker that runs on this machine."""

from collections.abc import Sequence

import regex

from evenhand.core.errors import describe
from evenhand.core.settings import Settings
from evenhand.tools.masking.placeholders import Numbering
from evenhand.tools.masking.protocol import Detection, Masked, Mention, Passages
from evenhand.tools.registry import ToolRegistry

_PATTERNS = regex.compile(
    r"(?P<EMAIL>[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)|(?P<TELEPHONE>(?:\+|\b0)\d(?:[ .-]?\d){8,12})"
    r"|\b(?:M\.|Mme|Mrs?|Ms|Madame|Monsieur) \K(?P<PERSONNE>\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+)?)"
)


class LocalMasker:
    def __init__(self, settings: Settings, tools: ToolRegistry) -> None:
        self._tools = tools

    def find(
        self, documents: Sequence[Sequence[str]], readings: Sequence[Sequence[Passages]] | None = None
    ) -> list[Detection]:
        try:
            problem = None if "token:person" in self._tools.encoder.thresholds else "the model does not tag names"
        except Exception as error:
            problem = describe(error)
        return [
            Detection(
                [[Mention(m.lastgroup, *m.span(), "pattern") for m in _PATTERNS.finditer(text)] for text in texts],  # type: ignore[arg-type]
                names_unchecked=problem,
            )
            for texts in documents
        ]

    def mask(self, documents: Sequence[Sequence[str]]) -> list[Masked]:
        numbering = Numbering(text for texts in documents for text in texts)
        return [numbering.mask(texts, found)[0] for texts, found in zip(documents, self.find(documents), strict=True)]
