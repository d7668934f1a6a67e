import type { Schemas } from "../../../api/types";
import { cut, toCodePoints, type Span } from "../../../lib/spans";

export type Mask = Required<Schemas["MaskIn"]>;
export type Place = Omit<Mask, "type">;
export type Fields = Record<Mask["field"], string>;

export const FIELDS = ["title", "text"] as const;
export const MASK_TYPES: Mask["type"][] = ["PERSONNE", "ADRESSE", "TELEPHONE", "EMAIL", "IBAN", "IDENTIFIANT"];

const LETTER = /[\p{L}\p{N}\p{M}]/u;

export function wordsAt(fields: Fields, { field, start, end }: Place): string {
  return Array.from(fields[field]).slice(start, end).join("");
}

/** A rough selection, without the spaces around it and widened to whole words. */
export function wholeWords(text: string, { start, end }: Span): Span {
  const points = Array.from(text);
  const splitsAWord = (at: number) => LETTER.test(points[at - 1] ?? "") && LETTER.test(points[at] ?? "");
  while (start < end && !points[start]!.trim()) start++;
  while (start < end && !points[end - 1]!.trim()) end--;
  if (start === end) return { start, end };
  while (splitsAWord(start)) start--;
  while (splitsAWord(end)) end++;
  return { start, end };
}

/** Wherever these whole words stand, whatever their case, spacing or kind of apostrophe. */
export function occurrences(fields: Fields, words: string): Place[] {
  if (!words.trim()) return [];
  const literal = words
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/['’]/g, "['’]");
  const pattern = new RegExp(`(?<!${LETTER.source})${literal}(?!${LETTER.source})`, "giu");
  return FIELDS.flatMap((field) =>
    Array.from(fields[field].matchAll(pattern), ({ 0: found, index }) => {
      const start = toCodePoints(fields[field], index);
      return { field, start, end: start + Array.from(found).length };
    }),
  );
}

/** In reading order. A new mask swallows those that it overlaps, so that nothing hidden comes back into view. */
export function withMasks(masks: Mask[], places: Place[], type: Mask["type"]): Mask[] {
  let all = masks;
  for (const { field, start, end } of places) {
    const touched = all.filter((mask) => mask.field === field && mask.start < end && start < mask.end);
    if (touched.some((mask) => mask.start <= start && end <= mask.end)) continue;
    const merged = {
      start: Math.min(start, ...touched.map((mask) => mask.start)),
      end: Math.max(end, ...touched.map((mask) => mask.end)),
    };
    all = [...all.filter((mask) => !touched.includes(mask)), { field, type, ...merged }];
  }
  return all.toSorted((a, b) => FIELDS.indexOf(a.field) - FIELDS.indexOf(b.field) || a.start - b.start);
}

/** One field with its masks applied. The server numbers the placeholders. */
export function masked(fields: Fields, masks: Mask[], field: Mask["field"]): string {
  const own = masks.filter((mask) => mask.field === field);
  return cut(fields[field], own)
    .map(({ text, spans: [mask] }) => (mask ? `[${mask.type}]` : text))
    .join("");
}
