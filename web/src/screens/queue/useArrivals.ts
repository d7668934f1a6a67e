import { useQuery } from "@tanstack/react-query";
import { isUnderWay, moderatedBatchesQuery } from "../batches/queries";

/** How many rows of a batch, or of all, have yet to reach the queue. */
export function useArrivals(batchId: string | undefined): number {
  return (useQuery(moderatedBatchesQuery).data ?? [])
    .filter((batch) => isUnderWay(batch) && (!batchId || batch.id === batchId))
    .reduce((sum, { total, completed }) => sum + total - completed, 0);
}
