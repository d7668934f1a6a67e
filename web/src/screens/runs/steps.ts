import type { Schemas } from "../../api/types";

export type RunEvent = Schemas["Event"];

/** A step of the workflow, a call to a model, or all of a step's calls to one tool. */
export interface Call {
  kind: "step" | "tool" | "model";
  name: string;
  /** Made within a step. */
  nested: boolean;
  started: number;
  ended: number;
  durationMs: number;
  tokens: number;
  failure: string | null;
}

export interface Phase {
  name: string;
  /** From the run's first event. */
  startMs: number;
  /** Null while it lasts. */
  durationMs: number | null;
  calls: Call[];
  /** Set on the phase that sends the work round again. */
  refinement: { attempt: number; reason: string } | null;
}

export function isLast({ event }: RunEvent): boolean {
  return event === "analysis_complete" || event === "analysis_error";
}

export function workflowOf(events: RunEvent[]): string | undefined {
  return events.find(({ event }) => event === "workflow_start")?.context.workflow_id as string | undefined;
}

export function phasesOf(events: RunEvent[]): Phase[] {
  const origin = events[0]?.timestamp ?? 0;
  const workflow = workflowOf(events);
  const phases: Phase[] = [];
  const calls = new Map<string, Call>();
  let step: Call | undefined;
  for (const event of events) {
    const { context } = event;
    const atMs = Math.max(0, 1000 * (event.timestamp - origin));
    const phase = phases.at(-1);
    if (phase && (event.event === "phase_transition" || isLast(event)))
      phase.durationMs = Math.max(0, atMs - phase.startMs);
    if (event.event === "phase_transition") {
      phases.push({ name: String(context.to_phase), startMs: atMs, durationMs: null, calls: [], refinement: null });
      calls.clear();
      step = undefined;
    } else if (phase && event.event === "refinement_start") {
      phase.refinement = { attempt: Number(context.iteration_number) + 1, reason: String(context.reason) };
    } else if (phase && event.event.includes("_call_")) {
      const id = String(context.call_id ?? context.tool_name ?? context.model);
      const call = calls.get(id) ?? newCall(event, workflow, step !== undefined);
      if (!calls.has(id)) phase.calls.push(call);
      calls.set(id, call);
      count(call, event);
      if (call.kind === "step") {
        step = call.ended < call.started ? call : undefined;
        for (const [other, { kind }] of calls) if (kind === "tool") calls.delete(other);
      }
    }
  }
  return phases;
}

function newCall({ event, context }: RunEvent, workflow: string | undefined, nested: boolean): Call {
  const name = String(context.tool_name ?? context.model);
  const kind = event.startsWith("llm") ? "model" : name.startsWith(`${workflow}.`) ? "step" : "tool";
  return { kind, name, nested, started: 0, ended: 0, durationMs: 0, tokens: 0, failure: null };
}

function count(call: Call, { event, level, context }: RunEvent): void {
  if (event.endsWith("_start")) {
    call.started++;
    return;
  }
  call.ended++;
  call.durationMs += Number(context.duration_ms);
  call.tokens += Number(context.tokens_used ?? 0);
  if (level === "error") call.failure = String(context.message);
}
