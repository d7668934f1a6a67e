import { onlineManager } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";

const PROBE_MS = 1500;

// The browser's own notion is no use: a server on this machine is within reach with no network.
// A request that gets no answer says that the connection is lost, and a probe says when it is back.
onlineManager.setEventListener((setOnline) => {
  const timer = setInterval(() => {
    if (onlineManager.isOnline()) return;
    fetch("/v1/health", { signal: AbortSignal.timeout(4 * PROBE_MS) }).then(
      (response) => response.ok && setOnline(true),
      () => undefined,
    );
  }, PROBE_MS);
  return () => clearInterval(timer);
});

const subscribe = (listener: () => void) => onlineManager.subscribe(listener);

export function useConnected(): boolean {
  return useSyncExternalStore(subscribe, () => onlineManager.isOnline());
}
