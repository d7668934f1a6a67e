import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, multipart, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";
import { useServer } from "../../api/session";
import { runQuery } from "../runs/queries";
import { useRunEvents } from "../runs/useRunEvents";
import type { Draft } from "./draft";
import { MODES } from "./modes";
import { dispatch, getDraft } from "./store";

async function submit({ mode, text, charter, target, attachment }: Draft, largestFile: number) {
  const { feature } = MODES[mode];
  const options = feature === "translate" && target ? { target } : {};
  if (!attachment) return unwrap(api.POST("/v1/runs", { body: { feature, charter, text, options } }));
  // A browser that is refused in mid-upload reports only a lost connection.
  if (attachment.file.size > largestFile) throw new ApiError(413);
  const body = { feature, charter, file: attachment.file, options: JSON.stringify(options) };
  return unwrap(api.POST("/v1/runs/upload", { body, bodySerializer: multipart }));
}

let latest = 0;

/** Stores the draft as a run, with every check that the server has, and follows it to its answer. */
export function useFullCheck({ run }: Draft) {
  const { limits } = useServer();
  const { mutate: start, error: refusal } = useMutation({
    mutationFn: async () => {
      const turn = ++latest;
      dispatch({ type: "submitted" });
      try {
        const { id } = await submit(getDraft(), limits.max_upload_bytes);
        if (turn === latest) dispatch({ type: "started", runId: id });
      } catch (error) {
        if (turn === latest) dispatch({ type: "refused" });
        throw error;
      }
    },
  });

  const runId = run?.id ?? null;
  const timeline = useRunEvents(runId);
  // The last event of a failed run has no result, and the run itself has.
  const stored = useQuery({ ...runQuery(runId ?? ""), enabled: timeline.over });
  const ended = Boolean(stored.data?.finished_at ?? stored.error ?? timeline.error);
  const result = stored.data?.result ?? null;
  useEffect(() => {
    if (runId && ended) dispatch({ type: "finished", runId, result });
  }, [runId, ended, result]);

  const error = run && (runId ? (timeline.error ?? stored.error) : refusal);
  return { start: () => start(), error, timeline };
}
