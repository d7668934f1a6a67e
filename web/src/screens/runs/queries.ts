import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../../api/client";

export function runQuery(id: string) {
  return queryOptions({
    queryKey: ["run", id],
    queryFn: () => unwrap(api.GET("/v1/runs/{run_id}", { params: { path: { run_id: id } } })),
    staleTime: ({ state }) => (state.data?.finished_at ? Infinity : 0),
  });
}
