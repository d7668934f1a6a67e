import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { Charter } from "../charters/draft";
import { charterQuery } from "../charters/queries";
import type { Item } from "./queries";

/** The versions of the charters that these contributions were checked against. */
export function useCharters(items: Item[]) {
  const client = useQueryClient();
  const versions = [...new Map(items.map((item) => [`${item.charter} ${item.charter_number}`, item]))];
  return useQuery({
    queryKey: ["charters", "of items", versions.map(([version]) => version)],
    queryFn: () =>
      Promise.all(
        versions.map(
          async ([, item]) => (await client.fetchQuery(charterQuery(item.charter, item.charter_number))).content,
        ),
      ),
    staleTime: Infinity,
  });
}

/** The rules or categories that all these charters have, since one change is made to all the contributions. */
export function inCommon<Value>(charters: Charter[], part: (charter: Charter) => Record<string, Value>) {
  const [first = {}, ...others] = charters.map(part);
  return Object.entries<Value>(first).filter(([name]) => others.every((other) => Object.hasOwn(other, name)));
}
