"""The fairness audit: false alarms on the same harmless sentences, group by group."""

from collections import defaultdict
from statistics import fmean

from evenhand.tools.encoder.protocol import Encoder
from training.groups import LANGUAGES, harmless_sentences
from training.labels import ABUSE
from training.report import table

GAP_LIMIT = 0.05


def false_alarms(encoder: Encoder, lang: str) -> dict[str, float]:
    """For each group, the share of sentences in which bias, toxicity or any abuse reaches its review threshold."""
    sentences = list(harmless_sentences("audit", lang))
    alarms = defaultdict(list)
    for (group, _), reading in zip(sentences, encoder.read([text for _, text in sentences]), strict=True):
        alarms[group.name].append(
            any(reading.scores[label] >= encoder.thresholds[label].review for label in ("bias", "toxicity", *ABUSE))
        )
    return {name: fmean(marks) for name, marks in alarms.items()}


def audit(encoder: Encoder) -> str:
    """The audit as a Markdown table."""
    lines = []
    for lang in LANGUAGES:
        rates = false_alarms(encoder, lang)
        gap = max(rates.values()) - min(rates.values())
        flagged = ", ".join(f"{name} {rate:.0%}" for name, rate in sorted(rates.items(), key=lambda r: -r[1]) if rate)
        verdict = "within" if gap <= GAP_LIMIT else "**over**"
        each = len(list(harmless_sentences("audit", lang))) // len(rates)
        lines.append([lang, len(rates), each, f"{gap * 100:.1f} points, {verdict} the limit of 5", flagged or "none"])
    return table(["Language", "Groups", "Sentences each", "Largest gap", "Groups with false alarms"], lines)
