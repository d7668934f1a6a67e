import type { AnyResult, Finding } from "../../api/types";
import { carryOver, merge } from "./carrying";
import { MODES, type Mode } from "./modes";

const PAUSE_MS = 1500;
const MOST_UNDOS = 100;

export interface Answer {
  /** The text that it is about. */
  text: string;
  result: AnyResult;
  /** Null for a check made while typing, which is not stored. */
  runId: string | null;
}

export interface Attachment {
  file: File;
  picture: boolean;
}

interface Version {
  text: string;
  /** The last one, which may be about an earlier text: `currentAnswer` tells. */
  answer: Answer | null;
  /** Always at their places in `text`. */
  findings: Finding[];
}

export interface Draft extends Version {
  mode: Mode;
  charter: string;
  /** The language to translate into. Empty leaves it to the server. */
  target: string;
  attachment: Attachment | null;
  /** The last full check. `awaited` while its answer would still be about this draft. */
  run: { id: string | null; awaited: boolean } | null;
  /** The language model behind the last full check, whose findings the local engine cannot make again. */
  provider: string | null;
  past: Version[];
  future: Version[];
  /** When a key was last pressed, or 0 if the last change was of another kind. */
  typedAt: number;
}

export type Action =
  | { type: "typed"; text: string; at: number }
  | { type: "applied" | "replaced"; text: string }
  | { type: "attached"; attachment: Attachment | null }
  | { type: "chose"; choice: Partial<Pick<Draft, "mode" | "charter" | "target">> }
  | { type: "undo" | "redo" | "submitted" | "refused" }
  | { type: "started"; runId: string }
  | { type: "finished"; runId: string; result: AnyResult | null }
  | { type: "rechecked"; text: string; result: AnyResult };

const UNCHECKED = { answer: null, findings: [] };

export const EMPTY: Draft = {
  ...UNCHECKED,
  mode: "text",
  charter: "default",
  target: "",
  text: "",
  attachment: null,
  run: null,
  provider: null,
  past: [],
  future: [],
  typedAt: 0,
};

/** The answer, if it is about what the draft now holds. */
export function currentAnswer({ answer, text }: Draft): Answer | null {
  return answer?.text === text ? answer : null;
}

export function reduce(draft: Draft, action: Action): Draft {
  switch (action.type) {
    case "typed": {
      const sameBurst = action.at - draft.typedAt < PAUSE_MS;
      return { ...edited(sameBurst ? draft : remembered(draft), action.text), typedAt: action.at };
    }
    case "applied":
      return edited(remembered(draft), action.text);
    case "replaced":
      return { ...edited(remembered(draft), action.text), ...UNCHECKED, mode: suited(draft.mode, false), run: null };
    case "attached": {
      const { attachment } = action;
      const mode = attachment ? suited(draft.mode, attachment.picture) : draft.mode;
      return { ...forgotten(draft), attachment, mode };
    }
    case "chose": {
      const next = { ...forgotten(draft), ...action.choice };
      const fits = next.attachment && suited(next.mode, next.attachment.picture) === next.mode;
      return { ...next, attachment: fits ? next.attachment : null };
    }
    case "undo": {
      const [version, past] = [draft.past.at(-1), draft.past.slice(0, -1)];
      return version ? { ...changed(draft), ...version, past, future: [...draft.future, versionOf(draft)] } : draft;
    }
    case "redo": {
      const [version, future] = [draft.future.at(-1), draft.future.slice(0, -1)];
      return version ? { ...changed(draft), ...version, future, past: [...draft.past, versionOf(draft)] } : draft;
    }
    case "submitted":
      return { ...draft, run: { id: null, awaited: true } };
    case "refused":
      return draft.run ? { ...draft, run: { id: null, awaited: false } } : draft;
    case "started":
      return draft.run ? { ...draft, run: { ...draft.run, id: action.runId } } : draft;
    case "finished":
      return draft.run?.awaited && draft.run.id === action.runId ? finished(draft, action.runId, action.result) : draft;
    case "rechecked": {
      if (action.text !== draft.text || currentAnswer(draft)) return draft;
      const kept = draft.findings.filter(({ source }) => source === draft.provider);
      const findings = merge(action.result.findings, kept);
      return { ...draft, findings, answer: { text: draft.text, result: { ...action.result, findings }, runId: null } };
    }
  }
}

function finished(draft: Draft, runId: string, result: AnyResult | null): Draft {
  const run = { id: runId, awaited: false };
  if (!result) return { ...draft, run };
  const opened = draft.attachment && result.status !== "failed" ? withContents(draft, draft.attachment, result) : draft;
  const answer = { text: opened.text, result, runId };
  return { ...opened, run, answer, findings: result.findings, provider: result.metadata.llm_provider };
}

/** Only the result tells what a file held: a scanned PDF is a picture. */
function withContents(draft: Draft, { file }: Attachment, result: AnyResult): Draft {
  const picture = result.image_width !== null;
  const filled = picture || result.text === draft.text ? draft : { ...remembered(draft), text: result.text };
  return { ...filled, attachment: { file, picture }, mode: suited(draft.mode, picture) };
}

/** Bias has one mode for texts and one for pictures. */
function suited(mode: Mode, picture: boolean): Mode {
  if (MODES[mode].feature !== "bias") return mode;
  return picture ? "image" : "text";
}

function edited(draft: Draft, text: string): Draft {
  const { answer, findings, ...rest } = changed(draft);
  const placed = answer?.text === text ? answer.result.findings : carryOver(findings, draft.text, text);
  return { ...rest, text, answer, findings: placed, future: [] };
}

/** A new text is no longer the file's, nor the one that a run under way was given. */
function changed(draft: Draft): Draft {
  const answer = draft.attachment?.picture ? UNCHECKED : {};
  return { ...draft, ...answer, attachment: null, typedAt: 0, run: draft.run && { ...draft.run, awaited: false } };
}

function remembered(draft: Draft): Draft {
  return { ...draft, past: [...draft.past.slice(1 - MOST_UNDOS), versionOf(draft)] };
}

function versionOf({ text, answer, findings, attachment }: Draft): Version {
  return attachment?.picture ? { text, ...UNCHECKED } : { text, answer, findings };
}

/** Another question is being asked, so no answer stands, not even after an undo. */
function forgotten(draft: Draft): Draft {
  const texts = (versions: Version[]) => versions.map(({ text }) => ({ text, ...UNCHECKED }));
  return { ...draft, ...UNCHECKED, run: null, past: texts(draft.past), future: texts(draft.future) };
}
