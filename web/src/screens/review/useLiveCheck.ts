import { useEffect, useState } from "react";
import { api, unwrap } from "../../api/client";
import { useConnected } from "../../api/connection";
import { hasStatus } from "../../api/errors";
import { currentAnswer, type Draft } from "./draft";
import { MODES } from "./modes";
import { dispatch } from "./store";

const PAUSE_MS = 450;
const LONGEST = 30_000;

/** Checks the text whenever typing pauses: with the local engine alone, and storing nothing. */
export function useLiveCheck(draft: Draft): { pending: boolean; error: unknown } {
  const { mode, text, charter, attachment, run } = draft;
  const { feature, live } = MODES[mode];
  const connected = useConnected();
  const [failure, setFailure] = useState<{ asked: string; error: unknown }>();
  const asked = `${feature} ${charter} ${text}`;
  const checkable = live && text.trim() !== "" && text.length <= LONGEST && !attachment;
  const wanted = checkable && !run?.awaited && !currentAnswer(draft);

  useEffect(() => {
    if (!wanted || !connected) return;
    const stop = new AbortController();
    const body = { text, charter, store: false, options: { provider: "none" } };
    const timer = setTimeout(() => {
      setFailure(undefined);
      unwrap(api.POST(`/v1/features/${feature}`, { body, signal: stop.signal })).then(
        (result) => !stop.signal.aborted && dispatch({ type: "rechecked", text, result }),
        (error: unknown) => !stop.signal.aborted && !hasStatus(error, 0) && setFailure({ asked, error }),
      );
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [wanted, connected, feature, charter, text, asked]);

  const error = wanted && failure?.asked === asked ? failure.error : null;
  return { pending: wanted && !error, error };
}
