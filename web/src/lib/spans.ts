import type { Finding } from "../api/types";

/** In code points, as the server counts. JavaScript counts an emoji twice. */
export interface Span {
  start: number;
  end: number;
}

export interface Piece<S extends Span> {
  text: string;
  start: number;
  /** Those that cover it, the narrowest first. */
  spans: S[];
}

/** Cuts a text at each edge of the spans, which may overlap. An empty span covers nothing. */
export function cut<S extends Span>(text: string, spans: readonly S[]): Piece<S>[] {
  const points = Array.from(text);
  const edges = [...new Set([0, points.length, ...spans.flatMap(({ start, end }) => [start, end])])]
    .filter((edge) => edge <= points.length)
    .sort((a, b) => a - b);
  const waiting = spans.toSorted((a, b) => b.start - a.start);
  let open: S[] = [];
  return edges.slice(0, -1).map((start, index) => {
    while (waiting.at(-1)?.start === start) open.push(waiting.pop()!);
    open = open.filter(({ end }) => end > start);
    const covering = open.toSorted((a, b) => a.end - a.start - (b.end - b.start));
    return { text: points.slice(start, edges[index + 1]).join(""), start, spans: covering };
  });
}

/** The code point offset of a position that the browser gives, such as a caret's. */
export function toCodePoints(text: string, index: number): number {
  return Array.from(text.slice(0, index)).length;
}

export function toUtf16(text: string, offset: number): number {
  return Array.from(text).slice(0, offset).join("").length;
}

/** The findings that point at words of one field, each with its span. */
export function located(findings: readonly Finding[], field: Finding["field"] = "text"): (Finding & Span)[] {
  return findings.flatMap((finding) => {
    const { start_char: start, end_char: end } = finding;
    return finding.field === field && start !== null && end !== null ? [{ ...finding, start, end }] : [];
  });
}

/** The position in a text area of a code point offset. There, a Windows line end is one character. */
export function toCaret(text: string, offset: number): number {
  return text.slice(0, toUtf16(text, offset)).replaceAll("\r\n", "\n").length;
}

export function fromCaret(text: string, caret: number): number {
  let index = 0;
  for (let passed = 0; passed < caret; passed++) index += text.startsWith("\r\n", index) ? 2 : 1;
  return toCodePoints(text, index);
}
