// The outcome of one run of serve, from its start to its end.
import type { Tone } from "@/lib/base/findings";
import { ADAPTERS } from "@/lib/hermit/adapters";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";

import type { Run } from "../runs";

export const RUN_OUTCOME_TONES = {
  running: "good",
  /** The service has recorded its stop, but its process still exists. */
  stopping: "warn",
  stopped: "neutral",
  /** The chat adapter returned by itself. */
  quit: "bad",
  crashed: "bad",
  killed: "bad",
  /** The service could not use the ledger, and so exited before it handled any message. */
  refused: "bad",
  unknown: "neutral",
} as const satisfies Record<string, Tone>;

export type RunOutcome = keyof typeof RUN_OUTCOME_TONES;

export function exitOutcome({ phase, exception, signal, reason }: LifecycleRecord): RunOutcome {
  if (phase !== "crashed") return signal ? "stopped" : reason === "adapter_stopped" ? "quit" : "unknown";
  if (exception?.type === "KernelSchemaError") return "refused";
  return ADAPTERS.some(({ stopError }) => stopError?.test(exception?.message ?? "")) ? "stopped" : "crashed";
}

export function runOutcome({ end }: Run): RunOutcome {
  if (end.kind === "exit") return end.lingers ? "stopping" : exitOutcome(end.record);
  if (end.kind === "unrecorded") return end.doubtful ? "unknown" : "killed";
  return end.kind === "running" ? "running" : "unknown";
}

/**
 * Whether the process that ran a task is still alive. If it has ended, `endedAt` is the last time that it is known to
 * have been alive.
 */
export type ProcessEndStatus = { state: "running" | "unverified" } | { state: "ended"; endedAt: number };

function processEndStatusInService(runs: Run[], at: number): ProcessEndStatus | null {
  const run = runs.findLast(({ upFrom }) => upFrom <= at);
  if (!run) return runs[0]?.startedAt ? { state: "ended", endedAt: at } : null;
  const { end, upUntil } = run;
  if (end.kind === "unverified") return { state: "unverified" };
  // Two more cases count as running, since the process may still finish its task: it recorded its stop but has not
  // exited (`lingers`), or its apparent end may have been only a reload (`doubtful`).
  if (end.kind === "running" || (end.kind === "exit" ? end.lingers : end.doubtful)) return { state: "running" };
  return { state: "ended", endedAt: Math.max(at, upUntil) };
}

/**
 * Whether the process that was working at `at` still exists. `services` has the runs of each service that may have done
 * the work: any service can run jobs and webhooks.
 */
export function findProcessEndStatus(services: Run[][], at: number): ProcessEndStatus {
  const fates = services.flatMap((runs) => processEndStatusInService(runs, at) ?? []);
  const having = (state: ProcessEndStatus["state"]): ProcessEndStatus | undefined =>
    fates.find((fate) => fate.state === state);
  return having("running") ?? having("unverified") ?? having("ended") ?? { state: "running" };
}
