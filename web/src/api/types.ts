import type { components } from "./schema";

export type Schemas = components["schemas"];
export type Finding = Schemas["Finding"];
export type Result = Schemas["Result"];
export type Run = Schemas["RunView"];
export type AnyResult = NonNullable<Run["result"]>;
export type Role = Schemas["ServerView"]["role"];
export type Severity = Finding["severity"];
export type Verdict = Schemas["ValidationResult"]["verdict"];
