import type { TFunction } from "i18next";
import type { Schemas } from "../../api/types";
import { lines, type Bilingual, type Draft } from "./draft";
import { sectionOf } from "./sections";

/** By the path of the form's field. */
type Faults = Record<string, string>;

export const IDENTIFIER = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u;

/** What can be told without the server, in the user's language. */
export function ownFaults(draft: Draft, t: TFunction<"charters">): Faults {
  const faults: Faults = {};
  const needs = (path: string, text: string) => {
    if (!text.trim()) faults[path] = t("faults.required");
  };
  const needsOne = (path: string, { en, fr }: Bilingual) => {
    if (!(en + fr).trim()) faults[`${path}.en`] = t("faults.oneLanguage");
  };
  for (const part of ["name", "community", "subject"] as const) needs(part, draft[part]);
  for (const part of ["rules", "categories"] as const) {
    const names = draft[part].map(({ name }) => name.trim());
    names.forEach((name, at) => {
      if (part === "rules" && !IDENTIFIER.test(name)) faults[`rules.${at}.name`] = t("faults.identifier");
      if (names.indexOf(name) < at) faults[`${part}.${at}.name`] = t("faults.taken");
      needs(`${part}.${at}.name`, name);
    });
  }
  draft.rules.forEach((rule, at) => {
    needsOne(`rules.${at}.description`, rule.description);
    if (!rule.builtIn && !lines(rule.patterns).length) faults[`rules.${at}.patterns`] = t("faults.patterns");
  });
  draft.encouraged.forEach(({ enabled, wording }, at) => enabled && needsOne(`encouraged.${at}.wording`, wording));
  draft.categories.forEach(({ description }, at) => needs(`categories.${at}.description`, description));
  draft.thresholds.forEach((threshold, at) => {
    for (const level of ["review", "reject"] as const) {
      const score = Number(threshold[level]);
      if (threshold[level] !== "" && !(score > 0 && score <= 1))
        faults[`thresholds.${at}.${level}`] = t("faults.score");
    }
    if (threshold.reject !== "" && Number(threshold.review) > Number(threshold.reject))
      faults[`thresholds.${at}.review`] = t("faults.order");
  });
  return faults;
}

/** The server's refusals, each at the field that it is about. One that has no field is left out. */
export function placeFaults(draft: Draft, refusals: Schemas["Fault"][]): Faults {
  const faults: Faults = {};
  for (const { loc, msg } of refusals) {
    const path = fieldAt(draft, loc.slice(loc.indexOf("content") + 1).map(String));
    if (path) faults[path] ??= msg;
  }
  return faults;
}

function fieldAt(draft: Draft, [part = "", ...rest]: string[]): string | undefined {
  if (!sectionOf(part)) return undefined;
  const language = rest.includes("fr") ? "fr" : "en";
  const items = draft[part as keyof Draft];
  if (!Array.isArray(items)) return part === "appeals" ? `appeals.${language}` : part;
  const [name, field = "name"] = rest;
  const at = items.findIndex((item) => item.name.trim() === name);
  const item = items[at];
  if (!item) return undefined;
  if (part === "encouraged") return `encouraged.${at}.wording.${language}`;
  if (part === "rules" && field === "description") return `rules.${at}.description.${language}`;
  return `${part}.${at}.${field in item ? field : "name"}`;
}
