"""Markdown tables of dev figures, and the list of dev errors."""

from collections.abc import Sequence

import numpy as np

from training.dev import Dev
from training.labels import HARM_TAGS, HARMS, NAME_TAGS, SENTENCE_LABELS
from training.metrics import auc, calibration_error, precision_recall_f1, share
from training.thresholds import Tuning, calibrated, judged_tokens, ordinary_role, population

_MOST_PUBLIC_ERRORS = 15


def table(header: Sequence[str], lines: Sequence[Sequence[object]]) -> str:
    """A Markdown table, in which an undefined figure is left blank."""

    def cell(value: object) -> str:
        return ("" if np.isnan(value) else f"{value:.3f}") if isinstance(value, float) else str(value)

    return "\n".join("| " + " | ".join(map(cell, line)) + " |" for line in [header, ["---"] * len(header), *lines])


def heads_table(dev: Dev, tuning: Tuning) -> str:
    """Each sentence head on our held-out examples and on ordinary text."""
    lines = []
    for label in SENTENCE_LABELS:
        logits, truth, known = dev.sentences(label)
        scores, cuts = calibrated(logits, tuning.sentence_labels[label]), tuning.thresholds[label]
        own = known & (dev.role == "own")
        ordinary = dev.by_record(scores, (dev.role == ordinary_role(label)) & known & ~truth)
        lines.append(
            [
                label,
                f"{cuts.review:.2f}, {cuts.reject:.2f}",
                int((own & truth).sum()),
                auc(scores[own], truth[own]),
                share(scores[own & truth] >= cuts.review),
                share(scores[own & truth] >= cuts.reject),
                share(scores[own & ~truth] < cuts.review),
                share(ordinary < cuts.review),
                calibration_error(scores, truth, population(dev, known)),
            ]
        )
    header = ["Head", "Review, reject", "Positives", "AUC", "Caught", "Rejected", "Spared", "Ordinary spared", "ECE"]
    return table(header, lines)


def sources_table(dev: Dev, tuning: Tuning) -> str:
    """The main heads, for each source and language."""
    lines, langs = [], np.array([row.lang for row in dev.rows])
    for label in HARMS:
        logits, truth, known = dev.sentences(label)
        scores, cut = calibrated(logits, tuning.sentence_labels[label]), tuning.thresholds[label].review
        for source, lang in sorted(set(zip(dev.source[known], langs[known], strict=True))):
            chosen = known & (dev.source == source) & (langs == lang)
            got, wanted = scores[chosen], truth[chosen]
            figures = [auc(got, wanted), share(got[wanted] >= cut), share(got[~wanted] < cut)]
            lines.append([label, source, lang, len(got), int(wanted.sum()), *figures, calibration_error(got, wanted)])
    return table(["Head", "Source", "Language", "Rows", "Positives", "AUC", "Caught", "Spared", "ECE"], lines)


def tokens_table(dev: Dev, tuning: Tuning) -> str:
    """Each token head, for each source that has enough of its tags."""
    lines = []
    for label in (*HARM_TAGS, *NAME_TAGS):
        logits, truth, _ = dev.words(label)
        cut, judged = tuning.thresholds[f"token:{label}"].review, judged_tokens(dev, label)
        found = calibrated(logits, tuning.token_labels[label]) >= cut
        for source in np.unique(dev.source):
            chosen = judged & (dev.source == source)[dev.token_row]
            if (count := int(truth[chosen].sum())) >= 100:
                lines.append([label, f"{cut:.2f}", source, count, *precision_recall_f1(found[chosen], truth[chosen])])
    return table(["Head", "Cut", "Source", "Tagged tokens", "Precision", "Recall", "F1"], lines)


def errors(dev: Dev, tuning: Tuning) -> str:
    """Tab-separated, worst first: every error on our examples and on ordinary text, and the worst of the rest."""
    lines = ["head\terror\tscore\torigin\ttext"]
    for label in HARMS:
        logits, truth, known = dev.sentences(label)
        scores = calibrated(logits, tuning.sentence_labels[label])
        wrong = known & dev.trusted & ((scores >= tuning.thresholds[label].review) != truth)
        for source in np.unique(dev.source[wrong]):
            worst = sorted(np.flatnonzero(wrong & (dev.source == source)), key=lambda at: -abs(scores[at] - truth[at]))
            for at in worst if dev.role[worst[0]] else worst[:_MOST_PUBLIC_ERRORS]:
                row, error = dev.rows[at], "missed" if truth[at] else "false alarm"
                lines.append(f"{label}\t{error}\t{scores[at]:.2f}\t{row.origin}\t{' '.join(row.text.split())}")
    return "\n".join(lines) + "\n"
