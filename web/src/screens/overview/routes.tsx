import type { RouteObject } from "react-router";

export const routes: RouteObject[] = [
  { path: "/overview", lazy: { Component: async () => (await import("./OverviewScreen")).OverviewScreen } },
];
