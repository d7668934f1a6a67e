import type { UseFormReturnType } from "@mantine/form";
import type { Schemas, Severity } from "../../api/types";

export type Charter = Schemas["Charter"];
type Wording = Schemas["Ground"]["description"];

export const BUILT_IN_RULES = ["attack", "threat", "discrimination", "spam", "off_topic", "false_information"];
export const ASPECTS = ["proposal", "constructive_criticism", "question", "experience"] as const;
export const THRESHOLDS = ["attack", "threat", "discrimination", "spam", "off_topic", "bias"] as const;

export interface Bilingual {
  en: string;
  fr: string;
}

export interface RuleDraft {
  key: string;
  name: string;
  builtIn: boolean;
  description: Bilingual;
  patterns: string;
  unless: string;
  severity: Severity;
  enabled: boolean;
}

/** A charter as its form holds it: each list of phrases is a text, with one to a line. */
export interface Draft {
  name: string;
  community: string;
  subject: string;
  persona: string;
  appeals: Bilingual;
  subject_examples: string;
  rules: RuleDraft[];
  encouraged: { name: (typeof ASPECTS)[number]; enabled: boolean; wording: Bilingual }[];
  categories: { key: string; name: string; description: string; examples: string }[];
  thresholds: { name: (typeof THRESHOLDS)[number]; review: number | string; reject: number | string }[];
  allowed_terms: string;
  silenced_rules: string;
}

export type CharterForm = UseFormReturnType<Draft>;

export function lines(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

export function inLanguage(wording: Wording, language: string): string {
  return typeof wording === "string" ? wording : wording[language] || Object.values(wording).find(Boolean) || "";
}

const joined = (phrases: string[]) => phrases.map((phrase) => phrase.replaceAll("\n", " ")).join("\n");

function bilingual(wording?: Wording | null): Bilingual {
  return typeof wording === "string" ? { en: wording, fr: wording } : { en: wording?.en ?? "", fr: wording?.fr ?? "" };
}

function wordingOf({ en, fr }: Bilingual): Wording {
  return en.trim() === fr.trim() ? en.trim() : { ...(en.trim() && { en }), ...(fr.trim() && { fr }) };
}

export function toDraft(charter: Charter): Draft {
  return {
    name: charter.name,
    community: charter.community,
    subject: charter.subject,
    persona: charter.persona ?? "",
    appeals: bilingual(charter.appeals),
    subject_examples: joined(charter.subject_examples),
    rules: Object.entries(charter.rules).map(([name, rule]) => ({
      ...rule,
      key: name,
      name,
      builtIn: BUILT_IN_RULES.includes(name),
      description: bilingual(rule.description),
      patterns: joined(rule.patterns),
      unless: joined(rule.unless),
    })),
    encouraged: ASPECTS.map((name) => ({
      name,
      enabled: name in charter.encouraged,
      wording: bilingual(charter.encouraged[name]),
    })),
    categories: Object.entries(charter.categories).map(([name, { description, examples }]) => ({
      key: name,
      name,
      description,
      examples: joined(examples),
    })),
    thresholds: THRESHOLDS.map((name) => ({
      name,
      review: charter.thresholds[name]?.review ?? "",
      reject: charter.thresholds[name]?.reject ?? "",
    })),
    allowed_terms: joined(charter.allowed_terms),
    silenced_rules: joined(charter.silenced_rules),
  };
}

function byName<Item extends { name: string }, Value>(items: Item[], value: (item: Item) => Value) {
  return Object.fromEntries(items.map((item) => [item.name.trim(), value(item)]));
}

export function toCharter(draft: Draft): Charter {
  const score = (typed: number | string) => (typed === "" ? null : Number(typed));
  return {
    format: 1,
    name: draft.name,
    community: draft.community,
    subject: draft.subject,
    persona: draft.persona.trim() || null,
    appeals: wordingOf(draft.appeals) || null,
    subject_examples: lines(draft.subject_examples),
    rules: byName(draft.rules, ({ description, patterns, unless, severity, enabled }) => ({
      description: wordingOf(description),
      patterns: lines(patterns),
      unless: lines(unless),
      severity,
      enabled,
    })),
    encouraged: byName(
      draft.encouraged.filter(({ enabled }) => enabled),
      ({ wording }) => wordingOf(wording),
    ),
    categories: byName(draft.categories, ({ description, examples }) => ({ description, examples: lines(examples) })),
    thresholds: byName(
      draft.thresholds.filter(({ review, reject }) => review !== "" || reject !== ""),
      ({ review, reject }) => ({ review: score(review), reject: score(reject) }),
    ),
    allowed_terms: lines(draft.allowed_terms),
    silenced_rules: lines(draft.silenced_rules),
  };
}
