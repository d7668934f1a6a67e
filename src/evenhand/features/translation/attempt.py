"""One document's way through a translation."""

from dataclasses import dataclass

from evenhand.core.document import Document, FieldName
from evenhand.features.translation.literals import words
from evenhand.features.translation.result import TranslationResult


@dataclass
class Attempt:
    document: Document
    result: TranslationResult
    source: str
    target: str

    @property
    def is_done(self) -> bool:
        return self.result.translated is not None

    def finish(self, fields: dict[FieldName, str]) -> bool:
        """Keeps a translation, unless it is only the input again."""
        if all(words(fields[name]) == words(text) for name, text in self.document.fields.items()):
            return False
        self.result.translated_title, self.result.translated = fields["title"], fields["text"]
        return True
