import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { hasStatus } from "./errors";
import { serverQuery } from "./session";

/** A key that was revoked meanwhile brings the sign-in form back. */
function checkKey(error: Error): void {
  if (hasStatus(error, 401)) void queryClient.invalidateQueries(serverQuery);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, query) => query.queryKey[0] !== serverQuery.queryKey[0] && checkKey(error),
  }),
  mutationCache: new MutationCache({
    onError: (error, _variables, _result, mutation) => !mutation.meta?.checksKey && checkKey(error),
  }),
  defaultOptions: {
    // While the connection is lost a query waits, and is tried again when it is back.
    queries: { retry: (failures, error) => hasStatus(error, 0) || (failures < 2 && hasStatus(error, 429, 503)) },
    // A change fails at once instead: it must not be made later, behind its author's back.
    mutations: { networkMode: "always" },
  },
});
