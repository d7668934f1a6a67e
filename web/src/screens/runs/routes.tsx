import type { RouteObject } from "react-router";

export const routes: RouteObject[] = [
  { path: "/runs", lazy: { Component: async () => (await import("./RunsScreen")).RunsScreen } },
  { path: "/runs/:id", lazy: { Component: async () => (await import("./RunScreen")).RunScreen } },
];
