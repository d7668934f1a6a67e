import { useEffect, useState } from "react";
import { api, unwrap } from "../../api/client";
import { hasStatus } from "../../api/errors";
import { storedKey } from "../../api/key";
import { isLast, type RunEvent } from "./steps";

const RETRY_MS = 1500;

export interface RunEvents {
  events: RunEvent[];
  over: boolean;
  /** The stream broke, and is being opened again. */
  reconnecting: boolean;
  error: unknown;
}

const NONE: RunEvents = { events: [], over: false, reconnecting: false, error: null };

/** A run's events, live or past: the server sends them all from the first, each time one connects. */
export function useRunEvents(runId: string | null): RunEvents {
  const [state, setState] = useState({ ...NONE, runId });
  useEffect(() => (runId ? follow(runId, (news) => setState({ ...news, runId })) : undefined), [runId]);
  return state.runId === runId ? state : NONE;
}

function follow(runId: string, report: (news: RunEvents) => void): () => void {
  let known = NONE;
  let stopped = false;
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout>;

  function update(change: Partial<RunEvents>) {
    known = { ...known, ...change };
    known.over = known.events.some(isLast);
    if (!stopped) report(known);
  }

  function connect() {
    const address = new URL(`/v1/stream/${encodeURIComponent(runId)}`, location.href.replace(/^http/, "ws"));
    const key = storedKey();
    if (key) address.searchParams.set("key", key);
    let received = 0;
    socket = new WebSocket(address);
    socket.onopen = () => update({ reconnecting: false });
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      if (++received > known.events.length) update({ events: [...known.events, JSON.parse(data) as RunEvent] });
    };
    socket.onclose = () => void (stopped || known.over || recover());
  }

  // A socket does not say why it closed. A request does, and it also gets through a proxy that passes no sockets.
  async function recover() {
    try {
      update({ events: await unwrap(api.GET("/v1/runs/{run_id}/events", { params: { path: { run_id: runId } } })) });
    } catch (error) {
      if (hasStatus(error, 401, 403, 404)) return update({ error, reconnecting: false });
      update({ reconnecting: true });
    }
    if (!stopped && !known.over) timer = setTimeout(connect, RETRY_MS);
  }

  connect();
  return () => {
    stopped = true;
    clearTimeout(timer);
    socket.close();
  };
}
