import type { Schemas } from "../../api/types";
import type { Item } from "./queries";

export type Change = Omit<Schemas["DecisionRequest"], "items">;

/** The contributions that a change is for, as the moderator saw them. */
export interface Targets {
  items: Item[];
  /** Whether each also stands for its near-duplicates. */
  grouped: boolean;
}

export function countOf({ items, grouped }: Targets): number {
  return items.reduce((sum, item) => sum + (grouped ? item.group.size : 1), 0);
}

/**
 * The same targets as they now stand. A row whose decision has changed has joined the copies that were decided that way
 * before, which the moderator has not seen: a lone one stays alone, and a group that is no longer the same gives nothing.
 */
export function refreshed(targets: Targets, fresh: Item[]): Targets | undefined {
  const items = [];
  for (const [at, item] of fresh.entries()) {
    const { group, latest } = targets.items[at]!;
    const moved = targets.grouped && (item.latest?.decision ?? null) !== (latest?.decision ?? null);
    if (moved && group.size > 1 && item.group.size !== group.size) return undefined;
    items.push(moved ? { ...item, group: { ...item.group, size: group.size } } : item);
  }
  return { ...targets, items };
}

export function requestFor({ items, grouped }: Targets, change: Change): Schemas["DecisionRequest"] {
  const named = items.map(({ id, revision, group }) => ({
    id,
    revision,
    group_revision: grouped && group.size > 1 ? group.revision : undefined,
  }));
  return { ...change, items: named };
}

export type Deed = NonNullable<Change["decision"]> | "category" | "masks" | "statement";

export function deedOf(change: Change): Deed {
  return change.decision ?? (change.category ? "category" : change.masks ? "masks" : "statement");
}
