import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { api, unwrap } from "./client";
import type { Role, Schemas } from "./types";

const ROLES: Role[] = ["client", "moderator", "admin"];

export const serverQuery = queryOptions({
  queryKey: ["server"],
  queryFn: () => unwrap(api.GET("/v1/server")),
  staleTime: 60_000,
});

/** Who is signed in, and how the server is set up. No screen is shown before it is known. */
export function useServer(): Schemas["ServerView"] {
  return useSuspenseQuery(serverQuery).data;
}

export function hasRole(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

export function useCan(role: Role): boolean {
  return hasRole(useServer().role, role);
}
