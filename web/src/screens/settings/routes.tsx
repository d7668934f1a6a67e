import type { RouteObject } from "react-router";

export const routes: RouteObject[] = [
  { path: "/settings", lazy: { Component: async () => (await import("./SettingsScreen")).SettingsScreen } },
];
