import type { Finding, Result } from "../../api/types";
import { located } from "../../lib/spans";

const LEAD = 45;
const LENGTH = 240;

/** A short stretch of a text on one line, which begins near enough to its first finding to show it. */
export function excerptOf(result: Pick<Result, "title" | "text" | "findings">, field: Finding["field"] = "text") {
  const spans = located(result.findings, field);
  const points = Array.from(result[field].replace(/[\r\n]/g, " "));
  const first = spans.reduce((least, { start }) => Math.min(least, start), spans[0]?.start ?? 0);
  const gap = first > LEAD ? points.indexOf(" ", first - LEAD) : -1;
  // The ellipsis takes the place of that space.
  const from = gap > 0 && gap < first ? gap : 0;
  const shown = points.slice(from, from + LENGTH);
  return {
    text: (from ? shown.with(0, "…") : shown).join(""),
    highlights: spans.map((span) => ({ ...span, start: span.start - from, end: span.end - from })),
  };
}
