"""The result of translating a text."""

from evenhand.core.result import Result


class TranslationResult(Result):
    original: str = ""
    """The text as it was given."""
    translated: str | None = None
    """Null when the run failed, and when there was nothing to translate. Never the input."""
    translated_title: str | None = None
    source_language: str | None = None
    target_language: str | None = None

    @property
    def outcome(self) -> str:
        if self.translated is None:
            return "not translated" if self.status == "failed" else "nothing to translate"
        return "partly translated" if self.not_checked else "translated"

    def details(self) -> dict[str, str]:
        shown = {"Translated title": self.translated_title, "Translated": self.translated}
        return {label: value for label, value in shown.items() if value}
