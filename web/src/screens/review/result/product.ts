import type { AnyResult } from "../../../api/types";

/** The text that a feature makes of the one that it is given. */
export function productOf(result: AnyResult): string | null {
  if ("rewritten" in result) return result.rewritten;
  if ("anonymized_text" in result) return result.anonymized_text;
  if ("corrected" in result) return result.corrected;
  return "translated" in result ? result.translated : null;
}
