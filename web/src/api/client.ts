import { onlineManager } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import { ApiError } from "./errors";
import { storedKey } from "./key";
import type { paths } from "./schema";

const GATEWAY_STATUSES = [502, 504];

/** Fetches with the key. A refusal or a lost connection throws an `ApiError`. */
export async function send(request: Request): Promise<Response> {
  const key = storedKey();
  if (key && !request.headers.has("Authorization")) request.headers.set("Authorization", `Bearer ${key}`);
  const response = await fetch(request).catch((error: unknown) => {
    if (request.signal.aborted) throw error;
  });
  if (!response || GATEWAY_STATUSES.includes(response.status)) {
    onlineManager.setOnline(false);
    throw new ApiError(0);
  }
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => undefined));
  return response;
}

export const api = createClient<paths>({ fetch: send });

/** The body of an answer: `unwrap(api.GET("/v1/server"))`. */
export async function unwrap<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data as Body;
}

/** The `bodySerializer` of an upload. */
export function multipart(body: object | undefined): FormData {
  const form = new FormData();
  for (const [name, given] of Object.entries(body ?? {})) {
    for (const value of [given].flat() as (Blob | string | number | boolean | null | undefined)[]) {
      if (value != null) form.append(name, value instanceof Blob ? value : String(value));
    }
  }
  return form;
}
