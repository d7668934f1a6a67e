import { useSyncExternalStore } from "react";
import { EMPTY, reduce, type Action, type Draft } from "./draft";

// Outside React, so that the draft outlives a visit to another screen. It is never written to the browser's storage.
let draft = EMPTY;
const listeners = new Set<() => void>();

export function getDraft(): Draft {
  return draft;
}

export function dispatch(action: Action): void {
  draft = reduce(draft, action);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useDraft(): Draft {
  return useSyncExternalStore(subscribe, getDraft);
}
