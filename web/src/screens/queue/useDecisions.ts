import { useSessionStorage } from "@mantine/hooks";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../../api/client";
import { hasStatus } from "../../api/errors";
import { useServer } from "../../api/session";
import type { Schemas } from "../../api/types";
import { notifyError } from "../../lib/notify";
import { fetchItem, type Entry } from "./queries";
import { deedOf, refreshed, requestFor, type Change, type Deed, type Targets } from "./targets";
import type { Queue } from "./useQueue";

const MOST_UNDONE = 50;

interface Done {
  actionId: string;
  deed: Deed;
  count: number;
  /** The number in its batch of the first contribution. */
  number: number;
}

/** A colleague's change that stands in the way of one's own. */
export interface Clash {
  kind: "meanwhile" | "regrouped" | "already" | "undo";
  entries: Entry[];
  /** Makes the change all the same. */
  insist?: () => void;
}

const conflictsOf = (error: unknown) =>
  hasStatus(error, 409) ? (error.body as Schemas["Conflict"]).conflicts : undefined;

/** Sends a moderator's changes, keeps them to be undone, and never overwrites a colleague's unasked. */
export function useDecisions(queue: Queue, onDone: () => void) {
  const client = useQueryClient();
  const { caller } = useServer();
  const [history, setHistory] = useSessionStorage<Done[]>({ key: `evenhand.undo.${caller}`, defaultValue: [] });
  const [outcome, setOutcome] = useState<{ done: Done; undone: boolean; statement?: string | null }>();
  const [clash, setClash] = useState<Clash>();
  const refresh = () => void client.invalidateQueries({ queryKey: ["queue"] });

  const decision = useMutation({
    mutationFn: ({ targets, change }: { targets: Targets; change: Change }) =>
      unwrap(api.POST("/v1/decisions", { body: requestFor(targets, change) })),
    onSuccess: ({ action_id: actionId, count, items }, { targets, change }) => {
      const done = { actionId, deed: deedOf(change), count, number: targets.items[0]!.position + 1 };
      const statement = count === 1 && done.deed === "reject" ? items[0]?.latest?.statement : undefined;
      // This renders at once, while keys are still ignored: the outcome comes after, so that it means "ready".
      queue.absorb(items, Boolean(change.decision));
      setHistory((before) => [...before, done].slice(-MOST_UNDONE));
      setOutcome({ done, undone: false, statement });
      onDone();
    },
    onError: async (error, { targets, change }) => {
      const entries = conflictsOf(error);
      if (!entries) return notifyError(error);
      // Fetched now, so that a further change made while the question is on screen is a conflict too.
      const items = await Promise.all(targets.items.map(({ id }) => fetchItem(id))).catch(() => undefined);
      if (items && queue.current) queue.show(items.find(({ id }) => id === queue.current?.id) ?? queue.current);
      const again = items && refreshed(targets, items);
      const kind = items && !again ? "regrouped" : "meanwhile";
      setClash({ kind, entries, insist: again && (() => send(again, change)) });
    },
    onSettled: refresh,
  });

  const undoing = useMutation({
    mutationFn: (done: Done) => unwrap(api.POST("/v1/decisions/undo", { body: { action_id: done.actionId } })),
    onSuccess: ({ items }, done) => {
      queue.absorb(items, false);
      if (items[0]) queue.show(items[0]);
      setOutcome({ done, undone: true });
    },
    onError: (error) => {
      const entries = conflictsOf(error);
      if (!entries) return notifyError(error);
      setOutcome(undefined);
      setClash({ kind: "undo", entries });
    },
    onSettled: (_, error, done) => {
      if (!error || hasStatus(error, 404, 409))
        setHistory((before) => before.filter((each) => each.actionId !== done.actionId));
      refresh();
    },
  });

  function send(targets: Targets, change: Change) {
    setClash(undefined);
    decision.mutate({ targets, change });
  }

  const busy = decision.isPending || undoing.isPending;
  const last = history.at(-1);
  return {
    busy,
    outcome,
    clash,
    dismissClash: () => setClash(undefined),
    undo: last && (() => !busy && undoing.mutate(last)),
    decide(targets: Targets, change: Change) {
      if (busy || !targets.items.length) return;
      const entries = targets.items.flatMap(({ latest }) =>
        change.decision && latest?.decision && latest.decided_by !== caller ? [latest] : [],
      );
      if (entries.length) setClash({ kind: "already", entries, insist: () => send(targets, change) });
      else send(targets, change);
    },
  };
}

export type Decisions = ReturnType<typeof useDecisions>;
