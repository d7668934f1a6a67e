import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";

export type Batch = Schemas["BatchView"];

const POLL_MS = 1500;
const MOST_OFFERED = 200;

export const isUnderWay = (batch: Batch) => !batch.finished_at;
export const isModerated = (batch: Batch) => batch.features.includes("validate");

export const batchesQuery = (offset: number, limit: number) =>
  queryOptions({
    queryKey: ["batches", "list", offset, limit],
    queryFn: () => unwrap(api.GET("/v1/batches", { params: { query: { offset, limit } } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.items.some(isUnderWay) && 2 * POLL_MS,
  });

/** The latest of those whose rows are in the queue, for a filter to offer. */
export const moderatedBatchesQuery = queryOptions({
  ...batchesQuery(0, MOST_OFFERED),
  select: ({ items }) => items.filter(isModerated),
});

export const batchQuery = (id: string) =>
  queryOptions({
    queryKey: ["batches", "one", id],
    queryFn: () => unwrap(api.GET("/v1/batches/{batch_id}", { params: { path: { batch_id: id } } })),
    refetchInterval: ({ state }) => state.data && !state.error && isUnderWay(state.data) && POLL_MS,
  });
