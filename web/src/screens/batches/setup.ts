import type { Schemas } from "../../api/types";

export const JOBS = ["validate", "bias", "classify", "anonymize", "correct", "translate"] as const;
export type Job = (typeof JOBS)[number];

/** What can be added to each job, and whether a charter bears on it. */
export const OFFERS: Record<Job, { extras: ("anonymize" | "correct")[]; charter: boolean }> = {
  validate: { extras: ["anonymize", "correct"], charter: true },
  bias: { extras: ["anonymize"], charter: true },
  classify: { extras: ["anonymize", "correct"], charter: true },
  anonymize: { extras: ["correct"], charter: true },
  correct: { extras: [], charter: false },
  translate: { extras: [], charter: false },
};

export const ROLES = ["text", "title", "category", "id"] as const;
export type Reading = Omit<Schemas["PreviewRequest"], "file">;

/** All that is chosen for a file before it is sent. */
export interface Setup {
  /** Tells this file from another tab's, and makes a request that is sent twice start one batch. */
  id: string;
  reading: Reading;
  job: Job;
  extras: Record<"anonymize" | "correct", boolean>;
  charter: string;
  target: "" | "en" | "fr";
  /** Null until the user has chosen: those that look personal are then dropped if the batch masks. */
  dropped: string[] | null;
}

export function featuresOf({ job, extras }: Setup): Job[] {
  return [job, ...OFFERS[job].extras.filter((extra) => extras[extra])];
}
