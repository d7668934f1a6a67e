import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { itemQuery, pageQuery, type Item } from "./queries";
import { PAGE_SIZE, type Filters } from "./useFilters";

const POLL_MS = 4000;

/** A page of the queue, with the contribution that is open and those that are ticked. */
export function useQueue(filters: Filters, wide: boolean) {
  const client = useQueryClient();
  const { query, itemId, page, set } = filters;
  const list = useQuery({
    ...pageQuery(query),
    refetchInterval: ({ state }) => state.data?.total === 0 && !itemId && POLL_MS,
  });
  const items = list.data?.items ?? [];
  const listed = itemId ? items.find(({ id }) => id === itemId) : wide ? items[0] : undefined;
  const unlisted = useQuery({ ...itemQuery(itemId ?? ""), enabled: Boolean(itemId && list.data && !listed) });
  const current = listed ?? unlisted.data;

  const view = JSON.stringify(query);
  const [ticked, setTicked] = useState({ view, ids: [] as string[] });
  const selected = ticked.view === view ? items.filter(({ id }) => ticked.ids.includes(id)) : [];
  const select = (chosen: Item[]) => setTicked({ view, ids: chosen.map(({ id }) => id) });

  const lastPage = list.data && !list.isPlaceholderData ? Math.ceil(list.data.total / PAGE_SIZE) || 1 : page;
  useEffect(() => {
    if (page > lastPage) set({ page: lastPage }, { replace: true });
  }, [page, lastPage, set]);

  function move(step: 1 | -1) {
    const next = items[listed ? items.indexOf(listed) + step : 0];
    if (next) filters.open(next.id);
    else if (page + step >= 1 && page + step <= lastPage) set({ page: page + step });
  }

  /** Shows a change before the page is fetched again. After a decision, the next contribution opens. */
  function absorb(changed: Item[], decided: boolean) {
    const fresh = new Map(changed.map((item) => [item.id, item]));
    const leaves = (item: Item) =>
      query.state !== "all" && Boolean(item.latest?.decision) !== (query.state === "decided");
    const updated = items.map((item) => fresh.get(item.id) ?? item).filter((item) => !leaves(item));
    client.setQueryData(pageQuery(query).queryKey, (before) => before && { ...before, items: updated });
    if (decided) select([]);
    if (!current) return;
    const at = listed ? items.indexOf(listed) : 0;
    const next = [...items.slice(at), ...items.slice(0, at).reverse()].find(({ id }) => !fresh.has(id));
    if (!decided) show(fresh.get(current.id) ?? current);
    else if (next) show(next);
    else filters.open(undefined);
  }

  function show(item: Item) {
    client.setQueryData(itemQuery(item.id).queryKey, item);
    filters.open(item.id);
  }

  return {
    list,
    items,
    unlisted,
    current,
    selected,
    /** What a key or a button acts on. */
    targets: list.isPlaceholderData ? [] : selected.length ? selected : current ? [current] : [],
    select,
    toggle: (item: Item) =>
      select(selected.includes(item) ? selected.filter((other) => other !== item) : [...selected, item]),
    toggleAll: () => select(selected.length < items.length ? items : []),
    move,
    absorb,
    show,
  };
}

export type Queue = ReturnType<typeof useQueue>;
