import type { Batch } from "./queries";

const keyOf = (batchId: string) => `evenhand.dropped.${batchId}`;

/** The columns to leave out of a batch's file: as last chosen in this browser, or else the personal ones if it masks. */
export function droppedColumns(batch: Batch): string[] {
  const chosen = JSON.parse(localStorage.getItem(keyOf(batch.id)) ?? "null") as string[] | null;
  const dropped = chosen ?? (batch.features.includes("anonymize") ? batch.personal_columns : []);
  return dropped.filter((column) => batch.columns.includes(column));
}

export function rememberDropped(batchId: string, columns: string[]): void {
  localStorage.setItem(keyOf(batchId), JSON.stringify(columns));
}
