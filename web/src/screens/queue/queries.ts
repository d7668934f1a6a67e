import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../../api/client";
import type { paths } from "../../api/schema";
import type { Schemas } from "../../api/types";

export type Item = Schemas["QueueItem"];
export type Entry = Schemas["LogEntry"];
export type QueueQuery = NonNullable<paths["/v1/queue"]["get"]["parameters"]["query"]>;

// Nothing is fetched again behind the moderator's back: a key must act on the contribution that they are reading.
const STILL = { refetchOnWindowFocus: false, refetchOnReconnect: false, gcTime: 0 };

export const pageQuery = (query: QueueQuery) =>
  queryOptions({
    queryKey: ["queue", "page", query],
    queryFn: ({ signal }) => unwrap(api.GET("/v1/queue", { params: { query }, signal })),
    placeholderData: keepPreviousData,
    ...STILL,
  });

export const fetchItem = (id: string) => unwrap(api.GET("/v1/queue/{run_id}", { params: { path: { run_id: id } } }));

export const itemQuery = (id: string) =>
  queryOptions({ queryKey: ["queue", "item", id], queryFn: () => fetchItem(id), ...STILL });

export const logQuery = (query: NonNullable<paths["/v1/decisions"]["get"]["parameters"]["query"]>) =>
  queryOptions({
    queryKey: ["queue", "log", query],
    queryFn: () => unwrap(api.GET("/v1/decisions", { params: { query } })),
  });
