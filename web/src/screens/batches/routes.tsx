import type { RouteObject } from "react-router";

export const routes: RouteObject[] = [
  { path: "/batches", lazy: { Component: async () => (await import("./BatchesScreen")).BatchesScreen } },
  { path: "/batches/new", lazy: { Component: async () => (await import("./NewBatchScreen")).NewBatchScreen } },
  { path: "/batches/:id", lazy: { Component: async () => (await import("./BatchScreen")).BatchScreen } },
];
