import type { Draft } from "./draft";

/** The editor's tabs, each with the parts of a charter that it holds. */
const PARTS = {
  general: ["name", "community", "subject", "subject_examples", "appeals", "persona"],
  rules: ["rules", "encouraged"],
  categories: ["categories"],
  thresholds: ["thresholds"],
  exceptions: ["allowed_terms", "silenced_rules"],
} satisfies Record<string, (keyof Draft)[]>;

export type Section = keyof typeof PARTS;
export const SECTIONS = Object.keys(PARTS) as Section[];

export function sectionOf(path: string): Section | undefined {
  return SECTIONS.find((section) => PARTS[section].some((part) => part === path.split(".")[0]));
}

export function changedSections(one: Draft, other: Draft): Section[] {
  const differs = (part: keyof Draft) => JSON.stringify(one[part]) !== JSON.stringify(other[part]);
  return SECTIONS.filter((section) => PARTS[section].some(differs));
}
