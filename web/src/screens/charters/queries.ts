import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../../api/client";

export const chartersQuery = queryOptions({
  queryKey: ["charters", "list"],
  queryFn: () => unwrap(api.GET("/v1/charters")),
});

/** By default the latest version. A numbered one never changes. */
export const charterQuery = (name: string, number?: number) =>
  queryOptions({
    queryKey: ["charters", "one", name, number ?? "latest"],
    queryFn: () => unwrap(api.GET("/v1/charters/{name}", { params: { path: { name }, query: { number } } })),
    staleTime: number ? Infinity : 0,
  });

export const versionsQuery = (name: string) =>
  queryOptions({
    queryKey: ["charters", "versions", name],
    queryFn: () => unwrap(api.GET("/v1/charters/{name}/versions", { params: { path: { name } } })),
  });
