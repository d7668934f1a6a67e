import i18next from "i18next";
import type { Schemas } from "./types";

/** A refusal by the server or, with the status 0, no answer at all. */
export class ApiError extends Error {
  readonly status: number;
  readonly body: unknown;
  /** Each field that was refused, for a form to show in place. */
  readonly faults: Schemas["Fault"][];

  constructor(status: number, body?: unknown) {
    const detail = (body as Partial<Schemas["Problem"]> | undefined)?.detail;
    const faults = Array.isArray(detail) ? detail : [];
    super(typeof detail === "string" ? detail : faults.map(({ loc, msg }) => `${loc.join(".")}: ${msg}`).join("; "));
    this.status = status;
    this.body = body;
    this.faults = faults;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

const EXPLAINED = [0, 401, 403, 404, 409, 413, 429, 503] as const;

/** A sentence in the user's language, then the server's own reason. */
export function describeError(error: unknown): string {
  const status = error instanceof ApiError ? error.status : 500;
  const known = EXPLAINED.find((explained) => explained === status);
  const kind = known === undefined ? (status < 500 ? "refused" : "failed") : (`status${known}` as const);
  const reason = error instanceof Error ? error.message : "";
  const sentence = i18next.t(`errors.${kind}`);
  return reason ? i18next.t("errors.withReason", { sentence, reason }) : `${sentence}.`;
}
