import { isModerated, isUnderWay, type Batch } from "./queries";

export const FORMATS = {
  reviewed: ["original", "xlsx", "csv", "csvCommas", "html", "jsonl"],
  published: ["csv", "csvCommas", "jsonl"],
  log: ["csv", "csvCommas", "jsonl"],
  labels: ["jsonl", "csv"],
} as const;

export type Export = keyof typeof FORMATS;
export type Format = (typeof FORMATS)[Export][number];

interface Offer {
  kind: Export;
  /** Why it cannot be had now. */
  obstacle?: "needsBatch" | "needsEnd";
}

export function offeredExports(batch: Batch | undefined, isModerator: boolean): Offer[] {
  const obstacle = batch ? (isUnderWay(batch) ? "needsEnd" : undefined) : "needsBatch";
  if (batch && !isModerated(batch)) return [{ kind: "reviewed", obstacle }];
  const decisions: Offer[] = isModerator ? [{ kind: "log" }, { kind: "labels" }] : [];
  return [{ kind: "reviewed", obstacle }, { kind: "published", obstacle }, ...decisions];
}

export function exportRequest(
  kind: Export,
  format: Format,
  batch: Batch | undefined,
  dropped: string[],
): [path: string, query: URLSearchParams] {
  const query = new URLSearchParams(
    format === "original" ? {} : format === "csvCommas" ? { format: "csv", delimiter: "," } : { format },
  );
  if (kind === "log" || kind === "labels") {
    if (batch) query.set("batch_id", batch.id);
    return [kind === "log" ? "/v1/decisions/file" : "/v1/decisions/labels", query];
  }
  if (kind === "reviewed") for (const column of dropped) query.append("drop_column", column);
  return [`/v1/batches/${batch!.id}/${kind === "reviewed" ? "file" : "published"}`, query];
}
