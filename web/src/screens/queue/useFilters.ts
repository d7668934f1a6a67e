import { useAddress } from "../../lib/address";
import type { QueueQuery } from "./queries";

export const PAGE_SIZE = 50;
export const STATES = ["waiting", "undecided", "decided", "all"] as const;
export const VERDICTS = ["reject", "review", "accept", "failed"] as const;
export const OUTCOMES = ["accept", "reject", "overruled"] as const;

const NARROWING = ["search", "verdict", "type", "category", "language", "outcome", "group"];

/** What the queue shows, and which contribution is open. All of it is in the address. */
export function useFilters() {
  const { page, get, oneOf, change } = useAddress();
  const state = oneOf("state", STATES) ?? "waiting";
  const outcome = state === "decided" ? oneOf("outcome", OUTCOMES) : undefined;
  const query = {
    state,
    batch_id: get("batch"),
    group_id: get("group"),
    search: get("search"),
    verdict: oneOf("verdict", VERDICTS),
    finding_type: get("type"),
    category: get("category"),
    language: get("language"),
    ...(outcome === "overruled" ? { overruled: true } : { decision: outcome }),
    offset: (page - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
  } satisfies QueueQuery;
  const set: typeof change = (changes, options) => change({ item: undefined, ...changes }, options);
  return {
    query,
    page,
    get,
    set,
    narrowed: NARROWING.filter(get).length,
    clear: () => set(Object.fromEntries(NARROWING.map((name) => [name, undefined]))),
    itemId: get("item"),
    /** At once, so that the next key acts on it. On a phone it is a page of its own, which Back leaves. */
    open: (item: string | undefined, replace = true) => change({ page, item }, { replace, flushSync: true }),
  };
}

export type Filters = ReturnType<typeof useFilters>;
