"""A summary that needs no language model: counts and quotations by type."""

from collections import defaultdict
from collections.abc import Sequence

from evenhand.core.finding import SEVERITY_RANK, Finding
from evenhand.core.labels import quoted, type_label

_OPENINGS = {
    "en": ("No biased wording was found.", "1 passage to review.", "{} passages to review."),
    "fr": ("Aucune formulation biaisée n'a été relevée.", "1 passage à revoir.", "{} passages à revoir."),
}
_QUOTATIONS_A_TYPE = 3


class CountingSummarizer:
    def summarize(self, findings: Sequence[Finding], language: str, max_length: int) -> str:
        summary = _OPENINGS.get(language, _OPENINGS["en"])[min(len(findings), 2)].format(len(findings))
        by_type = defaultdict(list)
        for finding in sorted(findings, key=lambda found: -SEVERITY_RANK[found.severity]):
            by_type[finding.type].append(finding.text_span)
        colon = "\u00a0:" if language == "fr" else ":"
        for finding_type, spans in by_type.items():
            heading = f" {type_label(finding_type, language).capitalize()} ({len(spans)})"
            examples = [quoted(words, language, 40) for words in dict.fromkeys(spans) if words][:_QUOTATIONS_A_TYPE]
            forms = [f"{heading}{colon} {', '.join(examples)}."] if examples else []
            summary += next((form for form in [*forms, f"{heading}."] if len(summary + form) <= max_length), "")
        return summary[:max_length]
