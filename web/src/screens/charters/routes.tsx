import type { RouteObject } from "react-router";

export const routes: RouteObject[] = [
  { path: "/charters", lazy: { Component: async () => (await import("./ChartersScreen")).ChartersScreen } },
  { path: "/charters/:name", lazy: { Component: async () => (await import("./CharterScreen")).CharterScreen } },
];
