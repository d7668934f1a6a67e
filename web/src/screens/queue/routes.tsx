import type { RouteObject } from "react-router";

export const routes: RouteObject[] = [
  { path: "/queue", lazy: { Component: async () => (await import("./QueueScreen")).QueueScreen } },
  { path: "/queue/log", lazy: { Component: async () => (await import("./LogScreen")).LogScreen } },
];
