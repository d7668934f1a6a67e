import type { Finding } from "../../api/types";

const IN_A_WORD = /[\p{L}\p{N}\p{M}]/u;

/** The findings whose words an edit left alone, at their places in the new text. */
export function carryOver(findings: Finding[], oldText: string, newText: string): Finding[] {
  if (!findings.length) return findings;
  const [old, next] = [Array.from(oldText), Array.from(newText)];
  const shortest = Math.min(old.length, next.length);
  let head = 0;
  while (head < shortest && old[head] === next[head]) head++;
  let tail = 0;
  while (tail < shortest - head && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  const growth = next.length - old.length;

  return findings.flatMap((finding) => {
    const { start_char: start, end_char: end } = finding;
    if (start === null || end === null || finding.field !== "text") return [];
    if (end < head || (end === head && !IN_A_WORD.test(next[end] ?? ""))) return [finding];
    const editEnd = old.length - tail;
    if (start < editEnd || (start === editEnd && IN_A_WORD.test(next[start + growth - 1] ?? ""))) return [];
    return [{ ...finding, start_char: start + growth, end_char: end + growth }];
  });
}

/** `found`, and those of `kept` that it does not overlap, in reading order. */
export function merge(found: Finding[], kept: Finding[]): Finding[] {
  const overlap = (a: Finding, b: Finding) => a.start_char! < b.end_char! && b.start_char! < a.end_char!;
  const others = kept.filter((finding) => !found.some((other) => overlap(finding, other)));
  return others.length ? [...found, ...others].sort((a, b) => a.start_char! - b.start_char!) : found;
}
